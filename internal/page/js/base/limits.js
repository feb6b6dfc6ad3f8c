// The sizes that several parts of the script go by.

/** Fainter or smaller than this is not meant for a person. */
export const FAINTEST = { opacity: 0.06, contrast: 14, pixels: 4, font: 6, blur: 6 };

/**
 * The tallest box that is taken for one line of text, and the tallest row that is taken for data rather than layout.
 */
export const TALLEST = { line: 64, row: 240 };

/** A longer line is ended at the next text node, so that no line is much more than a budget needs. */
export const LONGEST_LINE = 2000;

/** A name is sent this long, so that Go can redact it before it cuts it. */
export const LONGEST_NAME = 400;

/** An address is sent this long, so that Go can redact it before it cuts it. */
export const LONGEST_ADDRESS = 4000;
