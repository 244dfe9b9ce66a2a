// Pebbles is the old sowing game Kalah. Pits 0 to 5 are the first player's, and 6 is their store.
// Pits 7 to 12 are the second player's, and 13 is theirs.
const STORES = [6, 13];
const names = ['Yellow', 'Blue'];
const board = document.getElementById('board');

let mover = 0;
let isOver = false;

const sideOf = (pit) => (pit <= STORES[0] ? 0 : 1);
const pitsOf = (side) => [0, 1, 2, 3, 4, 5].map((step) => 7 * side + step);
const isLegal = (pit) => !isOver && pitsOf(mover).includes(pit) && pits[pit].length > 0;

// Sowing goes down the left side of the board, and up the right.
function centreOf(pit) {
  if (STORES.includes(pit)) return [50, pit === STORES[0] ? 148 : 12];
  return sideOf(pit) === 0 ? [30, 31.5 + 19.4 * pit] : [70, 31.5 + 19.4 * (12 - pit)];
}

function place(element, [x, y]) {
  element.style.setProperty('--x', x);
  element.style.setProperty('--y', y);
}

function makeButton(pit) {
  const button = document.createElement('button');
  button.className = `pit side-${sideOf(pit)} ${STORES.includes(pit) ? 'store' : ''}`;
  button.onclick = () => play(pit);
  place(button, centreOf(pit));
  return board.appendChild(button);
}

function makePebble(number) {
  const pebble = document.createElement('i');
  pebble.className = 'pebble';
  pebble.style.setProperty('--hue', (number * 137) % 360);
  return board.appendChild(pebble);
}

// Pebbles lie on a sunflower's spiral, so a heap looks loose and hides none.
function drop(pebble, pit, delay) {
  const [x, y] = centreOf(pit);
  const count = pits[pit].push(pebble);
  const reach = Math.min(Math.sqrt(count - 0.6) / 3.4, 1);
  const width = STORES.includes(pit) ? 31 : 13;
  place(pebble, [x + width * reach * Math.cos(count * 2.4), y + 6 * reach * Math.sin(count * 2.4)]);
  pebble.style.setProperty('--delay', `${delay * 0.12}s`);
}

function gather(from, side, delay) {
  for (const pebble of pits[from].splice(0)) drop(pebble, STORES[side], delay);
}

// Gives what the players should be told of the move.
function sow(start) {
  const hand = pits[start].splice(0);
  let pit = start;
  hand.forEach((pebble, step) => {
    pit = (pit + 1) % 14;
    if (pit === STORES[1 - mover]) pit = (pit + 1) % 14;
    drop(pebble, pit, step);
  });
  if (pit === STORES[mover]) return 'The last one reached the store! ';

  // A last pebble that lands alone on its own side takes those across from it.
  const captures = sideOf(pit) === mover && pits[pit].length === 1 && pits[12 - pit].length > 0;
  if (captures) [pit, 12 - pit].forEach((from) => gather(from, mover, hand.length + 2));
  mover = 1 - mover;
  return captures ? 'Captured! ' : '';
}

function play(pit) {
  if (!isLegal(pit)) return;
  const remark = sow(pit);
  isOver = [0, 1].some((side) => pitsOf(side).every((each) => pits[each].length === 0));
  draw(isOver ? finish() : `${remark}${names[mover]} to sow`);
}

function finish() {
  for (const side of [0, 1]) pitsOf(side).forEach((pit) => gather(pit, side, 8));
  const scores = STORES.map((store) => pits[store].length);
  const winners = [0, 1].filter((side) => scores[side] > scores[1 - side]);
  if (winners.length === 0) return 'A draw, with 24 each';
  return `${names[winners[0]]} wins, ${Math.max(...scores)} to ${Math.min(...scores)}`;
}

function draw(news) {
  document.getElementById('news').textContent = news;
  buttons.forEach((button, pit) => {
    const name = STORES.includes(pit) ? 'Store' : `Pit ${(pit % 7) + 1}`;
    button.setAttribute('aria-label', `${name} of ${names[sideOf(pit)]}: ${pits[pit].length}`);
    button.dataset.count = pits[pit].length;
    button.disabled = !isLegal(pit);
  });
}

const pits = Array.from({ length: 14 }, () => []);
const buttons = pits.map((_, pit) => makeButton(pit));
for (const pit of [...pitsOf(0), ...pitsOf(1)]) {
  for (let count = 0; count < 4; count++) drop(makePebble(4 * pit + count), pit, 0);
}
draw(`${names[0]} begins: tap a pit to sow it. The fuller store wins.`);
