// How numbers and names are worded.

/** To that many significant figures, with no zeros after the point to spare. */
export const figures = (value: number, count = 3) => String(Number(value.toPrecision(count)));

/** To 1, 2 or 5 times a power of ten. What is not positive becomes 1. */
export function roundedUp(value: number): number {
  if (!(value > 0)) return 1;
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((digit) => digit * power >= value) ?? 10);
}

export const counted = (count: number, noun: string) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

export function clockTime(seconds: number): string {
  return `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
}

export const megabytes = (bytes: number) => `${figures(bytes / 2 ** 20)} MiB`;

export const dateAndTime = (seconds: number) =>
  new Date(1000 * seconds).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
