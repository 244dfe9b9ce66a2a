// What a web game finds in its window. `webxdc` is the standard at https://webxdc.org, and `stringphone` is ours.

interface Update<Payload = any> {
  /** Any value that JSON can hold. */
  payload: Payload;
  /** What has just happened. The room shows the newest. */
  info?: string;
  /** How the match stands. The room shows the newest. */
  summary?: string;
  /** These are passed on, and the room does nothing with them. */
  document?: string;
  href?: string;
  notify?: Record<string, string>;
}

interface RealtimeChannel {
  setListener(listener: (data: Uint8Array) => void): void;
  /** Sends to the others who are there now. It may be lost or overtaken, and is never stored. */
  send(data: Uint8Array): void;
  leave(): void;
}

declare const webxdc: {
  /** It stays the same for this member in this match, on any device. */
  readonly selfAddr: string;
  readonly selfName: string;
  /** Updates that come closer together than so many milliseconds wait, and go together. */
  readonly sendUpdateInterval: number;
  /** The most bytes in an update as JSON. A larger one throws. */
  readonly sendUpdateMaxSize: number;
  /** Every member gets the update once it is stored, the sender too, and all in one order. */
  sendUpdate(update: Update, unused?: string): void;
  /** Gives the listener every update after `serial`. The promise resolves once it has had those that are stored. */
  setUpdateListener(listener: (update: Update & { serial: number; max_serial: number }) => void, serial?: number): Promise<void>;
  joinRealtimeChannel(): RealtimeChannel;
  /** Offers the player a text to copy, or a file to save. */
  sendToChat(message: { text?: string; file?: { name: string } & ({ blob: Blob } | { base64: string } | { plainText: string }) }): Promise<void>;
  importFiles(filter?: { extensions?: string[]; mimeTypes?: string[]; multiple?: boolean }): Promise<File[]>;
};

declare const stringphone: EventTarget & {
  /** This player's seat, from 0. It is null for a spectator, and in a game with no seats. */
  readonly seat: number | null;
  /** The players in the order of their seats. In a game with no seats, everyone in the room. */
  readonly players: { name: string; addr: string }[];
  /** A random whole number below 2^32, which is the same for everyone in this match. */
  readonly seed: number;
  /** Reports the result. No winners is a draw, and the best place is 1. Call it on every player's copy. */
  finish(result: { winners: number[] } | { places: number[] }): void;
  /** `players` comes when those or the seat have changed. */
  addEventListener(type: 'players', listener: () => void): void;
  /** `refused` comes when the room has dropped something that the game sent. Its `detail` says why. */
  addEventListener(type: 'refused', listener: (event: CustomEvent<string>) => void): void;
};
