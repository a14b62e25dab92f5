// Reads paths from standard input. Prints the path, name, first line and last line of each function.
package main

import (
	"bufio"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
)

func main() {
	for paths := bufio.NewScanner(os.Stdin); paths.Scan(); {
		positions := token.NewFileSet()
		file, err := parser.ParseFile(positions, paths.Text(), nil, 0)
		if err != nil {
			continue
		}
		for _, declaration := range file.Decls {
			if function, ok := declaration.(*ast.FuncDecl); ok && function.Body != nil {
				first, last := positions.PositionFor(function.Pos(), false), positions.PositionFor(function.End(), false)
				fmt.Printf("%s\t%s\t%d\t%d\n", paths.Text(), function.Name, first.Line, last.Line)
			}
		}
	}
}
