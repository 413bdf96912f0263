/** Prints the loader and the module of each named class. */
public class WhereIs {
    public static void main(String[] args) throws ClassNotFoundException {
        for (String name : args) {
            Class<?> found = Class.forName(name);
            System.out.println(name + ": loader " + found.getClassLoader() + ", module " + found.getModule().getName());
        }
    }
}

class Appended {}
