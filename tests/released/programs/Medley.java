/** Runs the programs that its arguments name, one after another, so that they share one copy of the JDK's classes. */
public class Medley {
    public static void main(String[] names) throws Exception {
        for (String name : names) {
            String[] words = name.split(",");
            System.out.println("== " + name);
            Class.forName(words[0]).getMethod("main", String[].class)
                    .invoke(null, (Object) java.util.Arrays.copyOfRange(words, 1, words.length));
        }
    }
}
