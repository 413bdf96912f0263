import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.function.Supplier;

/** A loader with its own Token may not pass one to, or take one from, a class that sees the other. */
public class Constraints extends ClassLoader {
    public static class Token {}
    public static class Api {
        public static Token field;
        public static Object take(Token token) { return "taken"; }
        public void accept(Token token) {}
    }
    public static class Passes implements Supplier<Object> {
        public Object get() { return Api.take(new Token()); }
    }
    public static class Reads implements Supplier<Object> {
        public Object get() { return List.of(new Token(), Api.field); }
    }
    public static class LoadsLate implements Supplier<Object> {
        public Object get() { return List.of(Api.take(null), new Token()); }
    }
    public static class Overrides extends Api {
        @Override public void accept(Token token) {}
    }

    final String own;

    Constraints(String own) {
        super("split", Constraints.class.getClassLoader());
        this.own = "Constraints$" + own;
    }

    Class<?> define(String name) {
        try (var in = Constraints.class.getResourceAsStream(name + ".class")) {
            byte[] bytes = in.readAllBytes();
            return defineClass(name, bytes, 0, bytes.length);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        return name.equals(own) || name.endsWith("$Token") ? define(name) : super.loadClass(name, resolve);
    }

    void attempt(int tokensDefined) throws ReflectiveOperationException {
        try {
            for (int i = 0; i < tokensDefined; i++) define("Constraints$Token");
            System.out.println(((Supplier<?>) loadClass(own).getConstructor().newInstance()).get());
        } catch (LinkageError e) {
            System.out.println(e.toString().replaceAll(" @[0-9a-f]+", ""));
        }
    }

    public static void main(String[] args) throws ReflectiveOperationException {
        new Token();
        for (String name : List.of("Passes", "Reads", "LoadsLate")) new Constraints(name).attempt(0);
        new Constraints("Overrides").attempt(1);
        new Constraints("Passes").attempt(2);
    }
}

//> java.lang.LinkageError: loader constraint violation: when resolving method 'java.lang.Object Constraints$Api.take(Constraints$Token)' the class loader 'split' of the current class, Constraints$Passes, and the class loader 'app' for the method's defining class, Constraints$Api, have different Class objects for the type Constraints$Token used in the signature (Constraints$Passes is in unnamed module of loader 'split', parent loader 'app'; Constraints$Api is in unnamed module of loader 'app')
//> java.lang.LinkageError: loader constraint violation: when resolving field "field" of type Constraints$Token, the class loader 'split' of the current class, Constraints$Reads, and the class loader 'app' for the field's defining class, Constraints$Api, have different Class objects for type Constraints$Token (Constraints$Reads is in unnamed module of loader 'split', parent loader 'app'; Constraints$Api is in unnamed module of loader 'app')
//> java.lang.LinkageError: loader constraint violation: loader 'split' wants to load class Constraints$Token. A different class with the same name was previously loaded by 'app'. (Constraints$Token is in unnamed module of loader 'app')
//> java.lang.LinkageError: loader constraint violation for class Constraints$Overrides: when selecting overriding method 'void Constraints$Overrides.accept(Constraints$Token)' the class loader 'split' of the selected method's type Constraints$Overrides, and the class loader 'app' for its super type Constraints$Api have different Class objects for the type Constraints$Token used in the signature (Constraints$Overrides is in unnamed module of loader 'split', parent loader 'app'; Constraints$Api is in unnamed module of loader 'app')
//> java.lang.LinkageError: loader 'split' attempted duplicate class definition for Constraints$Token. (Constraints$Token is in unnamed module of loader 'split', parent loader 'app')
