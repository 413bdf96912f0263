import java.lang.reflect.Method;

// Again N Main: runs a program N times in one VM.
public class Again {
    public static void main(String[] args) throws Exception {
        Method program = Class.forName(args[1]).getMethod("main", String[].class);
        for (int done = 0; done < Integer.parseInt(args[0]); done++) program.invoke(null, new Object[] {new String[0]});
    }
}
