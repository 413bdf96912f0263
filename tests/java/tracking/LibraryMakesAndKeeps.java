// Objects that the class library makes or keeps for the program: their sites, kinds and escapes are the program's.
// query: SELECT count(*) FROM objects WHERE fate = 'live' AND NOT shared => 0
// query: SELECT DISTINCT escape_state, shared FROM objects WHERE class IN ('LibraryMakesAndKeeps$Finalized', 'LibraryMakesAndKeeps$Property') => global,1
// query: SELECT DISTINCT kind, escape_state FROM objects o JOIN sites s ON s.id = site_id WHERE o.class LIKE '%$$Lambda%' AND method = 'LibraryMakesAndKeeps.captureAndDrop' => new,none
// query: SELECT DISTINCT kind, escape_reason FROM objects o JOIN sites s ON s.id = site_id WHERE o.class LIKE '%$$Lambda%' AND method = 'LibraryMakesAndKeeps.captureAndReturn' => new,returned
// query: SELECT DISTINCT kind, method, escape_state FROM objects o JOIN sites s ON s.id = site_id WHERE o.class = 'LibraryMakesAndKeeps$ByHandle' => new,LibraryMakesAndKeeps.main,none
// query 17: SELECT count(DISTINCT method), group_concat(DISTINCT kind) FROM sites WHERE class = 'LibraryMakesAndKeeps$ByReflection' => 2,reflection
// query 21 25: SELECT count(DISTINCT method), group_concat(DISTINCT kind) FROM sites WHERE class = 'LibraryMakesAndKeeps$ByReflection' => 1,reflection
// query: SELECT count(*) FROM objects o JOIN sites s ON s.id = site_id WHERE escape_state = 'global' AND static_escape <> 'global' => 0
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.function.IntSupplier;

public class LibraryMakesAndKeeps {
    static final class ByHandle {}
    static final class ByReflection {}
    static final class Property {}

    static final class Finalized {
        static int count;

        @Override
        @SuppressWarnings("deprecation")
        protected void finalize() { count++; }
    }

    static void captureAndDrop(int value) {
        IntSupplier unused = () -> value;
    }

    static IntSupplier captureAndReturn(int value) { return () -> value; }

    public static void main(String[] args) throws Throwable {
        MethodHandle constructor = MethodHandles.lookup().findConstructor(ByHandle.class, MethodType.methodType(void.class));
        int sum = 0;
        for (int i = 0; i < 20; i++) { // past the 16 calls after which reflection generates an accessor
            captureAndDrop(i);
            sum += captureAndReturn(i).getAsInt();
            ByHandle made = (ByHandle) constructor.invokeExact();
            ByReflection.class.getDeclaredConstructor().newInstance();
            new Finalized();
            System.getProperties().put("kept", new Property());
        }
        System.out.println(sum);
    }
}

//> 190
