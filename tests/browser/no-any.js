// Fails if anything in the page has the type `any`. The compiler objects only to some of them.

import { relative } from "node:path";
import ts from "typescript";

const config = ts.getParsedCommandLineOfConfigFile("tsconfig.json", {}, ts.sys);
const program = ts.createProgram(config.fileNames, config.options);
const checker = program.getTypeChecker();

/** A cast says what a value from outside is, which is the one way to be rid of its `any`. */
const isCast = (node) => ts.isParenthesizedExpression(node) && ts.getJSDocTypeTag(node) !== undefined;

function isAny(node) {
  if (!ts.isIdentifier(node) && !ts.isCallExpression(node)) return false;
  const outer = ts.isPropertyAccessExpression(node.parent) && node.parent.name === node ? node.parent : node;
  return !isCast(outer.parent) && checker.getTypeAtLocation(node) === checker.getAnyType();
}

function check(node) {
  if (isAny(node)) {
    const file = node.getSourceFile();
    const { line } = file.getLineAndCharacterOfPosition(node.getStart());
    console.error(`${relative(".", file.fileName)}:${line + 1}: ${node.getText()} is any`);
    process.exitCode = 1;
  }
  ts.forEachChild(node, check);
}

for (const name of config.fileNames) check(program.getSourceFile(name));
