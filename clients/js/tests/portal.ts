import { createHmac } from "node:crypto";

export const PORTAL_SECRET = "a portal's secret, of 32 bytes or more";

export function portalToken(claims: object, secret = PORTAL_SECRET) {
  const exp = Math.floor(Date.now() / 1000) + 3600;
  const signed = [{ alg: "HS256" }, { aud: "hearts", exp, ...claims }]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
  return `${signed}.${createHmac("sha256", secret).update(signed).digest("base64url")}`;
}
