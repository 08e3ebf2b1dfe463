import { readFileSync } from "node:fs";
import { DiagnosticSeverity, Parser } from "@asyncapi/parser";
import openapiTypes, { astToString } from "openapi-typescript";
import { expect, test } from "vitest";
import { serverDocuments, wireTypes } from "../scripts/wire.mjs";

const documents = serverDocuments();

async function errorsIn(document: object) {
  const diagnostics = await new Parser().validate(JSON.stringify(document));
  return diagnostics
    .filter(({ severity }) => severity === DiagnosticSeverity.Error)
    .map(({ path, message }) => `${path.join("/")}: ${message}`);
}

test("the generated types are the server's; if not, `make types` mends them", async () => {
  const files = Object.entries(await wireTypes(documents));
  expect(files).toHaveLength(2);
  for (const [path, text] of files) expect(readFileSync(path, "utf8")).toBe(text);
});

test("openapi-typescript, with its defaults, lets defaults be left out and knows the codes", async () => {
  const types = astToString(await openapiTypes(structuredClone(documents.openapi)));
  const typeOf = (name: string) =>
    new RegExp(`^ {8}${name}: \\{$.*?^ {8}\\};`, "ms").exec(types)[0];
  const required = (name: string) => typeOf(name).match(/(?<=^ {12})\w+(?=:)/gm);
  expect(required("NewMatch")).toEqual(["difficulty"]);
  expect(typeOf("Problem")).toMatch(/ code: ("\w+" \| )+"\w+";/);
  expect(typeOf("Problem")).toContain('"unknown_match"');
});

test("the socket's document is valid AsyncAPI", async () => {
  expect(await errorsIn(documents.asyncapi)).toEqual([]);
});

test("the parser rejects that document once it lacks a frame's schema", async () => {
  const broken = structuredClone(documents.asyncapi);
  delete broken.components.schemas.State;
  expect(`${await errorsIn(broken)}`).toContain("State");
});
