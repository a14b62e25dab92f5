// Reads paths from standard input. Prints the path, name, first line and last line of each method.
import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import javax.tools.*;

public class Functions {
    public static void main(String[] arguments) throws IOException {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, null);
        var paths = new BufferedReader(new InputStreamReader(System.in)).lines().toList();
        var task = (JavacTask) compiler.getTask(null, files, error -> {}, null, null, files.getJavaFileObjectsFromStrings(paths));
        var positions = Trees.instance(task).getSourcePositions();
        for (var unit : task.parse()) {
            new TreeScanner<Void, Void>() {
                @Override
                public Void visitMethod(MethodTree method, Void nothing) {
                    if (method.getBody() != null) {
                        long first = unit.getLineMap().getLineNumber(positions.getStartPosition(unit, method));
                        long last = unit.getLineMap().getLineNumber(positions.getEndPosition(unit, method) - 1);
                        System.out.println(unit.getSourceFile().getName() + "\t" + method.getName() + "\t" + first + "\t" + last);
                    }
                    return super.visitMethod(method, nothing);
                }
            }.scan(unit, null);
        }
    }
}
