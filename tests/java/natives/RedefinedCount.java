// flags: --add-opens java.base/java.lang=ALL-UNNAMED
import java.lang.reflect.Field;

/** Raising a class's count of redefinitions drops what reflection has cached for it. */
public class RedefinedCount {
    public static void main(String[] args) throws Exception {
        Field count = Class.class.getDeclaredField("classRedefinedCount");
        count.setAccessible(true);
        count.setInt(RedefinedCount.class, count.getInt(RedefinedCount.class) + 1);
        System.out.println(count.getInt(RedefinedCount.class) + " " + RedefinedCount.class.getDeclaredMethods().length);
    }
}

//> 1 1
