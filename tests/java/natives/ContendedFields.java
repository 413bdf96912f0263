// javac: --add-exports java.base/jdk.internal.vm.annotation=ALL-UNNAMED
// flags: -XX:-RestrictContended
import java.lang.reflect.Field;
import jdk.internal.vm.annotation.Contended;
import sun.misc.Unsafe;

/** With the flag, the program's own classes are padded. */
public class ContendedFields {
    static class Grouped {
        int cold;
        @Contended("a") int first;
        @Contended long alone;
        @Contended("a") Object second;
    }

    @Contended
    static class Whole { int only; }

    static class Below extends Whole { byte added; }

    public static void main(String[] args) throws Exception {
        Field instance = Unsafe.class.getDeclaredField("theUnsafe");
        instance.setAccessible(true);
        for (Class<?> padded : new Class<?>[] {Grouped.class, Whole.class, Below.class}) {
            for (Field field : padded.getDeclaredFields()) {
                System.out.println(field.getName() + " at " + ((Unsafe) instance.get(null)).objectFieldOffset(field));
            }
        }
    }
}

//> cold at 12
//> first at 144
//> alone at 280
//> second at 148
//> only at 140
//> added at 272
