// Keeps a growing list scrolled to its end, unless the user has scrolled up to read.

import { type RefObject, type UIEvent, useLayoutEffect, useRef } from "react";

const SLACK_PX = 8;

interface Following<Box> {
  readonly ref: RefObject<Box | null>;
  readonly onScroll: (event: UIEvent) => void;
}

export function useFollowEnd<Box extends HTMLElement>(): Following<Box> {
  const ref = useRef<Box>(null);
  const isAtEnd = useRef(true);
  useLayoutEffect(() => {
    if (isAtEnd.current) ref.current?.scrollTo({ top: ref.current.scrollHeight });
  });
  function onScroll({ currentTarget: box }: UIEvent): void {
    isAtEnd.current = box.scrollTop + box.clientHeight >= box.scrollHeight - SLACK_PX;
  }
  return { ref, onScroll };
}
