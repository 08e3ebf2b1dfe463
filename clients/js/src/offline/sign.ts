import { hmac } from "@noble/hashes/hmac";
import { sha256 } from "@noble/hashes/sha2";
import { hexToBytes } from "@noble/hashes/utils";
import type { SavedMatch } from "./records.js";

const base64url = (ascii: string): string =>
  btoa(ascii).replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");

/** A finished match as a compact JWS. */
export function sign(
  ticket: NonNullable<SavedMatch["ticket"]>,
  { difficulty, bots, moves }: Pick<SavedMatch, "difficulty" | "bots" | "moves">,
): string {
  const parts = [
    { alg: "HS256", kid: ticket.id },
    { index: ticket.index, difficulty, bots, moves, played_at: new Date() },
  ];
  const signed = parts.map((part) => base64url(JSON.stringify(part))).join(".");
  const signature = hmac(sha256, hexToBytes(ticket.key), signed);
  return `${signed}.${base64url(String.fromCharCode(...signature))}`;
}
