import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { QrCodeGenerateResult } from "uqr";

/** The encoder is loaded only here, to keep it off the first screen. */
export function QrCode({ text, label }: { text: string; label: string }): JSX.Element {
  const [code, setCode] = useState<QrCodeGenerateResult | null>(null);
  useEffect(() => {
    import("uqr")
      .then(({ encode }) => setCode(encode(text, { border: 3 })))
      // The same text is shown beside it.
      .catch(() => {});
  }, [text]);
  if (!code) return <svg class="qr" viewBox="0 0 1 1" visibility="hidden" aria-hidden="true" />;
  const squares = code.data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : "")),
  );
  return (
    <svg class="qr" viewBox={`0 0 ${code.size} ${code.size}`} role="img" aria-label={label}>
      <path d={squares.join("")} />
    </svg>
  );
}
