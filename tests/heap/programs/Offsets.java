import java.lang.reflect.Field;
import java.lang.reflect.Modifier;

/** Prints the offset of each field that the named classes declare. */
public class Offsets {
    public static void main(String[] args) throws ClassNotFoundException {
        StringBuilder out = new StringBuilder();
        for (String name : args) {
            out.append(name);
            for (Field field : Class.forName(name).getDeclaredFields()) {
                boolean isStatic = Modifier.isStatic(field.getModifiers());
                out.append(' ').append(field.getName()).append('@');
                out.append(isStatic ? Probe.UNSAFE.staticFieldOffset(field) : Probe.UNSAFE.objectFieldOffset(field));
            }
            out.append('\n');
        }
        System.out.print(out);
    }
}

class Parent {
    long a;
    byte b;
}

class Child extends Parent {
    int c;
    short d;
    Object e;
    byte f;
}
