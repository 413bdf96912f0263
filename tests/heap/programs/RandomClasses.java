import java.util.Random;

/** Prints the source of classes C0 to C299, with random superclasses and fields. The argument is a seed. */
public class RandomClasses {
    static final String[] TYPES = {"boolean", "byte", "char", "short", "int", "float", "long", "double", "Object"};
    static final int CLASSES = 300;

    public static void main(String[] args) {
        Random random = new Random(Long.parseLong(args[0]));
        for (int i = 0; i < CLASSES; i++) {
            String parent = i == 0 || random.nextInt(4) == 0 ? "Object" : "C" + random.nextInt(i);
            System.out.printf("class C%d extends %s {", i, random.nextInt(40) == 0 ? "Thread" : parent);
            for (int field = random.nextInt(7); field > 0; field--) {
                System.out.printf(" %s%s f%d;", random.nextInt(5) == 0 ? "static " : "", TYPES[random.nextInt(TYPES.length)], field);
            }
            System.out.println(" }");
        }
    }
}
