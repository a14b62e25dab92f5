// Reads paths from standard input. Prints the path, name, first line and last line of each named function.
const fs = require("node:fs");
const ts = require("typescript/ast");
const api = new (require("typescript/sync").API)();

const bindingOf = (node) => {
  const parent = node.parent;
  const isDeclared =
    ts.isVariableDeclaration(parent) || ts.isPropertyDeclaration(parent) || ts.isPropertyAssignment(parent);
  return isDeclared && ts.isIdentifier(parent.name) ? parent : null;
};

for (const path of fs.readFileSync(0, "utf8").split("\n").filter(Boolean)) {
  const file = api.createSourceFile(path, fs.readFileSync(path, "utf8")).sourceFile;
  const line = (position) => file.getLineAndCharacterOfPosition(position).line + 1;
  const visit = (node) => {
    if (node.parameters && node.body) {
      const named = bindingOf(node) ?? node;
      const name = ts.isConstructorDeclaration(node) ? "constructor" : named.name?.getText();
      if (name) console.log([path, name.replace(/\s+/g, " "), line(named.getStart()), line(node.end)].join("\t"));
    }
    node.forEachChild(visit);
  };
  visit(file);
}
api.close();
