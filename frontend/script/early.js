// Opens an invite's WebSocket while the wasm is on its way. frontend/src/session/socket.rs takes it over.
{
  const room = document.querySelector('meta[name=room]')?.getAttribute('content');
  if (room) Object.assign(window, { earlySocket: new WebSocket(new URL(`ws?room=${room}`, location.href).href.replace('http', 'ws')) });
}
