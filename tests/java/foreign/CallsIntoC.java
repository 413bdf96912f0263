// java: 21 25
// flags: --enable-preview --enable-native-access=ALL-UNNAMED
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

// Each way into C is refused with the reason. HotSpot makes these calls, so the expected lines are Tenure's own.
public class CallsIntoC {
    static void attempt(Runnable call) {
        try {
            call.run();
        } catch (UnsupportedOperationException refused) {
            System.out.println(refused.getMessage());
        }
    }

    public static void main(String[] args) {
        Linker linker = Linker.nativeLinker();
        FunctionDescriptor nothing = FunctionDescriptor.ofVoid();
        attempt(() -> linker.defaultLookup().find("strlen"));
        attempt(() -> SymbolLookup.libraryLookup("libm.so.6", Arena.global()));
        attempt(() -> linker.downcallHandle(nothing));
        attempt(() -> linker.upcallStub(MethodHandles.empty(MethodType.methodType(void.class)), nothing, Arena.global()));
    }
}

//> Tenure cannot record calls into C through java.lang.foreign; run that part on java
//> Tenure cannot record calls into C through java.lang.foreign; run that part on java
//> Tenure cannot record calls into C through java.lang.foreign; run that part on java
//> Tenure cannot record calls into C through java.lang.foreign; run that part on java
