// Turns the server's two documents into TypeScript.
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { compile } from "json-schema-to-typescript";

const ROOT = resolve(import.meta.dirname, "../../..");
const GENERATED = resolve(import.meta.dirname, "../src/generated");
const PREFIX = "/api/v1";

export function serverDocuments() {
  const command = [resolve(ROOT, ".venv/bin/python"), ["-m", "tests.support.documents"]];
  return JSON.parse(execFileSync(...command, { cwd: ROOT, encoding: "utf8" }));
}

/** The text of each generated file, by its path. */
export async function wireTypes({ openapi, asyncapi }) {
  const rest = { ...openapi.components.schemas, Routes: routesOf(openapi) };
  const socket = { ...asyncapi.components.schemas, ...framesOf(asyncapi) };
  return {
    [resolve(GENERATED, "rest.ts")]: await declare(rest, "/openapi.json"),
    [resolve(GENERATED, "socket.ts")]: await declare(socket, "/asyncapi.json"),
  };
}

const objectOf = (fields) => ({
  type: "object",
  properties: Object.fromEntries(fields.map(({ name, schema }) => [name, schema])),
  required: fields.filter(({ required }) => required).map(({ name }) => name),
});
const field = (name, schema, required = true) => ({ name, schema, required });
const jsonOf = ({ content }) => content?.["application/json"].schema ?? { type: "null" };

function routesOf({ paths }) {
  const routes = Object.entries(paths)
    .filter(([path]) => path.startsWith(PREFIX))
    .flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, operation]) =>
        field(`${method.toUpperCase()} ${path.slice(PREFIX.length)}`, routeOf(operation)),
      ),
    );
  return objectOf(routes);
}

function routeOf({ parameters = [], requestBody, responses }) {
  const input = [...new Set(parameters.map((each) => each.in))].map((place) => {
    const schema = objectOf(parameters.filter((each) => each.in === place));
    return field(place, schema, schema.required.length > 0);
  });
  if (requestBody) input.push(field("body", jsonOf(requestBody), requestBody.required === true));
  const [, success] = Object.entries(responses).find(([status]) => status.startsWith("2"));
  return objectOf([field("input", objectOf(input)), field("answer", jsonOf(success))]);
}

/** The document's `send` and `receive` are the server's. */
function framesOf(document) {
  const at = (pointer) =>
    pointer
      .split("/")
      .slice(1)
      .reduce((node, key) => node[key], document);
  const follow = (node) => (node.$ref ? follow(at(node.$ref)) : node);
  const anyFrameOf = (action) => ({
    anyOf: Object.values(document.operations)
      .filter((operation) => operation.action === action)
      .flatMap(({ messages }) => messages.map((message) => follow(message).payload)),
  });
  return { ServerFrame: anyFrameOf("send"), ClientFrame: anyFrameOf("receive") };
}

async function declare(schemas, source) {
  // A title would give each field a type of its own, and rewording a description is no drift.
  const withoutProse = (key, value) =>
    ["title", "description"].includes(key) && typeof value === "string" ? undefined : value;
  const $defs = JSON.parse(
    JSON.stringify(schemas, withoutProse).replaceAll("#/components/schemas/", "#/$defs/"),
  );
  const types = await compile({ type: "object", $defs }, "Document", {
    bannerComment: `// Generated from ${source} by \`make types\`. Do not edit.`,
    additionalProperties: false,
    ignoreMinAndMaxItems: true,
    unreachableDefinitions: true,
    style: { printWidth: 100 },
  });
  // The generator comments on every type, and declares the wrapper too.
  return types
    .replace(/^ *\/\*\*[\s\S]*?\*\/\n/gm, "")
    .replace("export interface Document {}\n", "");
}
