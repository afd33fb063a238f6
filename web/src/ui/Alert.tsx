import { useEffect, useRef } from "preact/hooks";

export function Alert({ text }: { text: string | undefined }) {
  const element = useRef<HTMLParagraphElement>(null);
  useEffect(() => void element.current?.scrollIntoView({ block: "nearest" }), [text]);
  return text ? (
    <p class="error" role="alert" ref={element}>
      {text}
    </p>
  ) : null;
}
