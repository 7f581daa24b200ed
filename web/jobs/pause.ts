/** Lets input and painting have their turn. Unlike a timer, it is not slowed in a background tab. */
export const pause = (): Promise<unknown> =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(null);
  });

/** How many bytes to copy between pauses. */
export const PIECE_SIZE = 8 << 20;
