import java.util.List;

/** Has the attributes that newer language features bring. */
public class Shapes {
    sealed interface Shape permits Circle, Square {}

    record Circle(@Deprecated double radius) implements Shape {}

    record Square(List<Long> corners) implements Shape {}

    public static void main(String[] args) {
        class Local {}
        System.out.println(List.of(Shape.class.getPermittedSubclasses()));
        System.out.println(Square.class.getRecordComponents()[0].getGenericType());
        System.out.println(Circle.class.getDeclaredFields()[0].getAnnotations()[0].annotationType());
        System.out.println(Local.class.getEnclosingMethod().getName() + " " + Local.class.getNestHost());
    }
}

//> [class Shapes$Circle, class Shapes$Square]
//> java.util.List<java.lang.Long>
//> interface java.lang.Deprecated
//> main class Shapes
