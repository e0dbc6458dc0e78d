// One of Live's own sentences, in which backticks mark names.

import type { ReactNode } from "react";

export function Sentence({ text }: { text: string }): ReactNode {
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 === 0 ? piece : <code key={index}>{piece}</code>));
}
