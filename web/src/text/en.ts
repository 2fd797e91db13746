/** The page's words in English. Another language must have the same shape, which the compiler checks. */

import type { Outcome, Quantity } from "../library/protocol.ts";
import type { GameName } from "../state/examples.ts";

function counted(count: string | number, one: string, many = `${one}s`): string {
  return `${count} ${String(count) === "1" ? one : many}`;
}

export const en = {
  title: "sprague playground",
  tagline: "Rules in, proved law out",
  sectionsLabel: "Sections",
  sections: { playground: "Playground", contest: "Contest games", exercise: "Exercise" },
  viewsLabel: "Questions",
  views: { solve: "Solve", table: "Table", law: "Law", guess: "Your guess", play: "Play" },
  themes: { light: "Use the light theme", dark: "Use the dark theme" },
  footer: "Everything is computed in your browser, and nothing is sent anywhere.",
  timeLimit: "Time limit",
  memoryLimit: "Memory limit",
  seconds: (seconds: number): string => `${seconds} s`,
  usualTime: "60 s, laws 10 s",
  close: "Close",
  working: "Working…",
  stop: "Stop",
  askAgain: "Try again",
  warning: "Warning",
  method: "Method:",
  outcomesOnly: "Only who wins (often quicker)",
  showsGenus: "Show Conway’s genus",
  cannotStart: "The library could not be started. Reload the page, or try a newer browser.",
  copy: { ready: "Copy", done: "✓ Copied", refused: "Select the text to copy it" },

  share: {
    button: "Share",
    title: "Share this question",
    about: "The link itself holds the rules and the question. No server keeps them.",
    tooLong: "This question is too long to fit in a link. Send its text instead.",
    link: "Link",
  },
  notices: {
    damaged:
      "This link is damaged, so it was not opened. It may have been cut short when it was copied; ask for it again.",
    newer: "This link was made by a newer version of sprague, so it was not opened.",
    unsaved:
      "The browser cannot store all your work, so a reload may lose some. An input may be too long.",
  },

  /** Each failure has a title, and then advice. */
  failures: {
    input: ["This cannot be answered as it stands", ""],
    timeLimit: ["Not decided in time", "You can raise the time limit at the foot of the page."],
    memoryLimit: [
      "Not decided: out of memory",
      "You can raise the memory limit at the foot of the page.",
    ],
    outOfReach: [
      "Not decided",
      "Try a smaller question. If there is a conjecture, “Trust conjectures” lets it answer.",
    ],
    stopped: ["Stopped", ""],
    crash: ["sprague has failed", "This is a fault in sprague. Other questions still work."],
  },

  outcomes: { win: "win", loss: "loss", draw: "draw" },
  quantities: { grundy: "Grundy values", outcome: "Outcomes", score: "Scores", genus: "Genera" },
  certainty: {
    computed: "Computed",
    proved: "Proved",
    conjectured: "Conjectured",
    unproved: "Not proved",
    refuted: "Refuted",
    none: "No law found",
  },
  evidence: {
    computed: "This is certain: every value behind it was worked out from the rules.",
    proved: "This is certain: it comes from a law that is proved.",
    conjectured: "This may be wrong: it comes from a pattern that is not proved.",
  },

  rules: {
    title: "Rules",
    fold: "Rules and settings",
    game: "Game",
    own: "Your own rules",
    code: "Or a code",
    load: "Load",
    param: (name: string): string => `Parameter ${name}`,
    misere: "Misère play: the player with no move wins",
    trust: "Trust conjectures where nothing else can answer",
    problem: (isError: boolean, line: number): string =>
      `${isError ? "Error" : "Warning"} in line ${line}:`,
    guide: "How to write rules",
    phrases: [
      "What a position is. Numbers are never negative, and a move that leaves no position is dropped.",
      "A move gives the position that it leaves. The player with no move loses.",
      "A range includes both ends, and 1..<x leaves out the last.",
      "A move may have a condition.",
      "A move may split a position into independent parts.",
      "A move may leave no part at all.",
      "A constant that can be set below the rules.",
      "The game ends, with this result for the player to move. Also lose and draw.",
      "Each player collects their gains.",
      "A position may also hold lists and texts.",
      "Xor, and, or, power, division rounded down, and remainder.",
    ],
    keys: "Ctrl-Space lists words and functions, and Tab takes one. Ctrl-Z also brings back rules that another game has replaced.",
  },

  move: {
    part: (number: number): string => `part ${number}:`,
    nothing: "nothing",
    gain: (gain: string): string => `gaining ${gain}`,
    movesLeft: (count: string): string => `with ${counted(count, "move")} left`,
  },

  solve: {
    position: "Position",
    positionHint: (form: string): string =>
      `Type “${form}” for each part, with spaces between parts. Numbers such as 10^18 are fine, and “--plus nim 3” adds another game.`,
    theStart: "the start",
    button: "Solve",
    verdicts: {
      win: "The player to move wins",
      loss: "The player to move loses",
      draw: "The game is a draw",
    },
    grundyValue: (value: string): string => `The Grundy value is ${value}. `,
    totals: (first: string, second: string): string =>
      `The player to move collects ${first}, and the other ${second}. `,
    length: (count: string): string => `Best play lasts ${counted(count, "move")}.`,
    part: "Part",
    value: "Grundy value",
    genus: (genus: string): string => `Its genus is ${genus}.`,
    moves: (kind: Outcome | "score", count: string | undefined): string => {
      const noun = `${{ win: "winning", draw: "drawing", loss: "best", score: "best" }[kind]} move`;
      return count === undefined ? `Some of the ${noun}s` : counted(count, noun);
    },
    more: (count: string): string => `… and ${count} more.`,
    showMore: "Show more",
    showFewer: "Show fewer",
    noWinningMove: "No move wins against best play.",
    over: "The game is over already.",
    noMoveFound: "No move was found within the limits.",
    playFromHere: "Play from here",
    openInSolve: "Open in Solve",
  },

  scope: {
    title: "Which positions",
    anyValue: (name: string): string => `For every value of ${name}`,
    condition: "Only where",
    conditionHint: "A condition, such as x < y.",
    parts: "Sums of this many parts",
    partsHint: "Such as 3, or 1..4.",
  },

  table: {
    range: (name: string): string => `Range of ${name}`,
    itsDefault: "its default",
    button: "Make the table",
    display: "Display",
    displays: { grid: "Grid", scatter: "Scatter plot", heat: "Heat map" },
    wrap: "Columns",
    misere: "misère",
    letters: { win: "W", loss: "L", draw: "D" },
    value: (quantity: Quantity, value: string): string =>
      `${{ grundy: "value", outcome: "outcome", score: "totals", genus: "genus" }[quantity]} ${value}`,
    cell: (position: string, value: string | undefined, outcome: string): string =>
      value ? `${position}: ${value}, a ${outcome}` : `${position}: a ${outcome}`,
    emptyCell: (position: string): string => `${position}: not in the table`,
    clickToSolve: "Click a position to solve it.",
    plotKeys: "The arrow keys move, further with Shift, and Enter solves.",
    counts: (losses: string, wins: string, draws: string): string =>
      `For the player to move: ${counted(losses, "loss", "losses")}, ${counted(wins, "win")}` +
      (draws === "0" ? "." : `, ${counted(draws, "draw")}.`),
    lossesAreFilled: "Losses are filled in.",
    earlierRows: "↑ Earlier rows",
    laterRows: "↓ Later rows",
    earlierColumns: "← Earlier columns",
    laterColumns: "→ Later columns",
    saveCsv: "Save as CSV",
    savePicture: "Save as a picture",
  },

  law: {
    about: "sprague guesses a pattern from small positions, and then tries to prove it.",
    button: "Find the law",
    meanings: {
      proved: (): string => "This holds however large the position is.",
      conjectured: (checked: string): string =>
        `This is only a guess. It holds at the ${counted(checked, "position")} that were computed, and may fail further on.`,
      none: (checked: string): string =>
        checked === "0"
          ? "No pattern was found."
          : `No pattern fits the ${checked} positions computed.`,
    },
    code: "The law as code",
    language: "Programming language",
  },
  grounds: {
    provedWithin: "This is proved for the positions that meet the condition below.",
    domain: "Only where",
    words: "In words",
    proof: "Proof",
    provedWhere: "Proved only where",
    stopReason: "Why no proof",
  },

  guess: {
    about: "Type a formula, and sprague will prove it or find a position where it is wrong.",
    kind: "Kind of guess",
    kinds: { grundy: "Grundy value", outcome: "Losing positions" },
    labels: { grundy: "The Grundy value is", outcome: "The player to move loses exactly when" },
    hint: (example: string): string => `A formula as in the rules, such as ${example}.`,
    button: "Test it",
    title: "Your guess",
    meanings: {
      proved: (): string => "It is right, however large the position is.",
      refuted: (): string => "It is wrong at this position.",
      unproved: (checked: string): string =>
        `It holds at the ${counted(checked, "position")} that were computed, and may fail further on.`,
    },
    claimed: "Your guess says",
    actual: "The truth",
  },

  play: {
    start: "Starting position",
    newGame: "New game",
    whoStarts: "Who moves first",
    starts: { user: "You start", computer: "sprague starts" },
    undo: "Undo",
    hint: "Hint",
    why: "Why?",
    turns: { user: "Your move", computer: "sprague is moving…" },
    endings: { user: "You win!", computer: "sprague wins", draw: "It is a draw" },
    played: { user: "You played", computer: "sprague played" },
    totals: (user: string, computer: string): string =>
      `You have ${user}, and sprague ${computer}.`,
    howToMove: "Click a stone, pick a move from the list, or type one.",
    typeMove: "Type a move",
    typeMoveHint: "Such as “take 2”, “5 -> 3” or “part 2: 1 plus 4”.",
    makeMove: "Move",
    refused: "That move was not made:",
    allMoves: "Your moves",
    someMoves: "Some of your moves; the others can be typed",
    hints: {
      win: "A winning move:",
      draw: "No move wins. A drawing move:",
      loss: "Every move loses against best play. One to try:",
    },
    conjectured: "sprague’s moves and hints rest on a pattern that is not proved.",
    record: "The game so far",
  },

  contest: {
    input: "Input",
    output: "Output",
    working: "How it is found",
    button: "Run",
    sample: "Use the sample",
    openRules: "Open its rules",
    back: "← Back",
    next: "Next →",
    step: "Step",
    problems: {
      threshold: {
        name: "Threshold game",
        source: "CSP-S 2019",
        rules:
          "One heap holds m stones. Rule (a, b) lets a player take exactly b stones from a heap of at least a and at least b. The player with no move loses. Does the first player win?",
        method:
          "A move takes few stones, so only the last few verdicts matter, and they fit in one word of bits. That window must repeat, so whole cycles can be jumped.",
        format: "n and m, and then n pairs a b. m may be up to 10^18, and b up to 4096.",
      },
      "nim-count": {
        name: "Lost Nim openings",
        source: "Luogu P5675",
        rules:
          "Choose some of n heaps for a game of Nim, and one of them in which the first player must open. In how many such choices can the first player not win? The count is modulo 1,000,000,007.",
        method:
          "An opening in one heap wins just when the xor of the other chosen heaps is less than that heap. So for each heap, count the subsets of the others whose xor is at least as large.",
        format: "n, and then n heap sizes of up to 64 bits.",
      },
      "split-pairs": {
        name: "Split pairs",
        source: "Luogu P2148, “E&D”",
        rules:
          "The heaps come in pairs. A move discards one heap of a pair, and splits the other into two non-empty heaps. The player with no move loses. Does the first player win?",
        method:
          "The Grundy value of a pair (x, y) is the number of binary ones that end (x − 1) | (y − 1). The first player wins when the xor of these values is not 0.",
        format: "T, and then for each of T cases an even n and n heap sizes.",
      },
      "coin-row": {
        name: "Coin row",
        source: "Luogu P2964, USACO",
        rules:
          "Players take coins from the front of a row: first 1 or 2, and then up to twice as many as were just taken. Each collects as much as possible. How much does the first player get?",
        method:
          "A position is the coins that are left and the most that may be taken. Each limit allows all that a smaller one does, so each position needs only its new moves.",
        format: "n, and then n values, which may be negative.",
      },
    },
  },
  window: {
    heap: (stones: string): string => `A heap of ${counted(stones, "stone")}`,
    verdict: (outcome: Outcome): string => (outcome === "win" ? "Win" : "Loss"),
    amount: "take",
    wins: (amounts: string): string =>
      `The allowed amounts that leave a losing heap: ${amounts}. So a 1 enters the window from the right.`,
    loses: "No allowed amount leaves a losing heap. So a 0 enters the window from the right.",
    newRules: (rules: string): string => `Switched on at this heap: ${rules}.`,
    skipped: (count: string): string => `The steps skip ${counted(count, "heap")} before this one.`,
    lowestBits: (count: number): string => `Only the lowest ${count} bits are shown.`,
    key: "“allowed” has a 1 where a rule allows taking that many. “window” has a 1 where the heap that is left wins, or is below zero.",
    cycle: (from: string, to: string, period: string): string =>
      `From heap ${from} the window repeats with period ${period}, so sprague jumps to heap ${to}.`,
  },
  coins: {
    before: "Before the first turn",
    turn: (turn: number, player: number, mayTake: number, take: number, gain: string): string =>
      `Turn ${turn}: the ${player === 0 ? "first" : "second"} player may take up to ${mayTake}, and takes ${take}, worth ${gain}`,
    owners: { first: "1st", second: "2nd" },
    totals: (first: string, second: string): string =>
      `The first player has ${first}, and the second ${second}.`,
  },

  exercise: {
    title: "Five blanks: the bit window",
    problem:
      "One heap holds m stones. Rule (a[j], b[j]) lets a player take exactly b[j] stones, which is at most 64, from a heap of at least a[j] and at least b[j]. The player with no move loses. The n rules are sorted by a.",
    idea: "While heap i is decided, bit b − 1 of status says whether heap i − b wins, and bit b − 1 of trans says whether b stones may be taken.",
    howTo:
      "Each choice is tested at once, with the other blanks filled in rightly. When you have made all five, your whole program is tested too.",
    right: "✓ Right.",
    wrong: "✗ Wrong.",
    passed: (count: number): string => `✓ Your program is right on all ${count} test inputs.`,
    failed: "✗ Your program fails on this input.",
    expected: "Right answer",
    printed: "It prints",
    stepThrough: "Step through it",
    clear: "Start again",
    blanks: [
      {
        title: "The first window",
        A: "Heap −1 looks lost, so taking 2 of 1 stone wins.",
        B: "Heap 0 looks won, so taking the last stone is no use.",
        C: "Heap 0 loses. Heaps below zero count as wins, so a move to one never helps.",
        D: "Every bit is flipped: heap 0 looks won, and the heaps below it look lost.",
      },
      {
        title: "Switching a rule on",
        A: "Each rule comes one heap late.",
        B: "The rules are sorted, so the next one is due exactly when i reaches its a.",
        C: "A rule is held back at just the heap where it is due.",
        D: "The test ignores i, and a rule with a = 1 blocks all the rest.",
      },
      {
        title: "What switching on changes",
        A: "A new rule changes what is allowed, and setting a bit twice does no harm.",
        B: "trans stays 0, so no move is ever allowed.",
        C: "trans stays 0, so no move is ever allowed.",
        D: "The second 1 carries: “take 1” twice becomes “take 2”.",
      },
      {
        title: "The verdict",
        A: "Any allowed amount counts as a win, and so does any loss in the window.",
        B: "It looks for a move that hands over a win.",
        C: "The window starts with ones, so this is never 0.",
        D: "A win needs one amount that is allowed and leaves a loss.",
      },
      {
        title: "The step",
        A: "The window never moves, so heap 0 never comes to be two stones away.",
        B: "The earlier verdicts are thrown away.",
        C: "Every heap is now one stone further away, and the new verdict enters at the lowest bit.",
        D: "The window never moves, so the previous heap always looks like heap 0.",
      },
    ],
  },

  games: {
    threshold: "Threshold game",
    "split-pairs": "Split pairs (E&D)",
    "coin-row": "Coin row",
    nim: "Nim",
    bash: "Bash’s game",
    subtraction: "Subtraction game",
    wythoff: "Wythoff’s game",
    "fibonacci-nim": "Fibonacci Nim",
    euclid: "Euclid",
    lasker: "Lasker’s Nim",
    kayles: "Kayles",
    dawson: "Dawson’s chess",
    grundy: "Grundy’s game",
    officers: "Officers",
    squares: "Subtract a square",
    primes: "Subtract a prime",
    half: "Take at most half",
    "powers-of-two": "Take a power of two",
    "mock-turtles": "Mock Turtles",
    ruler: "Ruler",
    moore: "Moore’s Nim",
    staircase: "Staircase Nim",
    chomp: "Chomp",
    "either-end": "Take from either end",
    "put-or-take": "Put or take a square",
  } satisfies Record<GameName, string>,
  /** The comment that opens a game's rules is in English, so other languages say it again. */
  gameRules: {} as Partial<Record<GameName, string>>,
};

export type Words = typeof en;
