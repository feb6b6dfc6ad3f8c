export function toUnicode(name: string): string;
