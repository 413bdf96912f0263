// java: 21 25
// flags: --enable-preview --enable-native-access=ALL-UNNAMED -Xmx32m
import static java.lang.foreign.ValueLayout.*;

import java.lang.foreign.*;
import java.lang.invoke.*;
import java.nio.file.Path;
import java.util.*;

// Downcalls and upcalls, with each kind of argument and result.
public class CallsIntoC {
    static final Linker LINKER = Linker.nativeLinker();
    static SymbolLookup library;
    static Thread visitor;

    static MethodHandle function(String name, FunctionDescriptor type, Linker.Option... options) {
        return LINKER.downcallHandle(library.find(name).or(() -> LINKER.defaultLookup().find(name)).get(), type, options);
    }

    static MemorySegment upcall(String name, FunctionDescriptor type, Arena arena) throws Exception {
        return LINKER.upcallStub(MethodHandles.lookup().findStatic(CallsIntoC.class, name, type.toMethodType()), type, arena);
    }

    static MemorySegment markLast(MemorySegment structure) {
        System.gc();
        structure.set(JAVA_BYTE, structure.byteSize() - 2, (byte) 0x7e);
        return structure;
    }

    static void visited(float value) {
        visitor = Thread.currentThread();
        System.out.println(value + " on a daemon: " + visitor.isDaemon());
    }

    static void passStructure(String name, Arena arena, MemoryLayout... members) throws Throwable {
        MemoryLayout layout = MemoryLayout.structLayout(members);
        MemorySegment result = (MemorySegment) function("through_" + name, FunctionDescriptor.of(layout, ADDRESS, layout))
            .invoke(arena, upcall("markLast", FunctionDescriptor.of(layout, layout), arena), arena.allocate(layout).fill((byte) 0x40));
        System.out.println(name + " " + HexFormat.of().formatHex(result.toArray(JAVA_BYTE)));
    }

    // Java 21 passes no array.
    static void captureErrno(Arena arena) throws Throwable {
        boolean inHeap = Runtime.version().feature() > 21;
        Linker.Option capture = Linker.Option.captureCallState("errno");
        Linker.Option[] options = !inHeap ? new Linker.Option[] {capture}
            : new Linker.Option[] {capture, (Linker.Option) Linker.Option.class.getMethod("critical", boolean.class).invoke(null, true)};
        MemorySegment state = inHeap ? MemorySegment.ofArray(new int[1]) : arena.allocate(4, 4);
        MemorySegment marks = inHeap ? MemorySegment.ofArray(new int[3]) : arena.allocate(12, 4);
        marks.set(JAVA_INT, 8, 41);
        Object status = function("fail_with", FunctionDescriptor.of(JAVA_INT, JAVA_INT, ADDRESS), options).invoke(state, 33, marks.asSlice(4));
        System.out.println(status + " " + state.get(JAVA_INT, 0) + " " + Arrays.toString(marks.toArray(JAVA_INT)));
    }

    public static void main(String[] args) throws Throwable {
        try (Arena arena = Arena.ofShared()) {
            library = SymbolLookup.libraryLookup(Path.of(System.getProperty("java.class.path"), "libshapes.so"), arena);
            passStructure("Longs", arena, JAVA_LONG, JAVA_LONG);
            passStructure("Doubles", arena, JAVA_DOUBLE, JAVA_DOUBLE);
            passStructure("Mixed", arena, JAVA_DOUBLE, JAVA_LONG);
            passStructure("Floats", arena, JAVA_FLOAT, JAVA_FLOAT, JAVA_FLOAT);
            passStructure("Large", arena, JAVA_LONG, JAVA_LONG, JAVA_LONG, JAVA_LONG);
            System.out.println(function("spill", FunctionDescriptor.of(JAVA_FLOAT, JAVA_BYTE, JAVA_SHORT, JAVA_INT, JAVA_LONG, JAVA_LONG,
                    JAVA_LONG, JAVA_LONG, JAVA_FLOAT, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE, JAVA_DOUBLE,
                    JAVA_DOUBLE, JAVA_FLOAT)).invoke((byte) -1, (short) -2, 3, 4L, 5L, 6L, 7L, .5f, 1., 2., 3., 4., 5., 6., 7., 8f));

            MemorySegment text = ((MemorySegment) function("malloc", FunctionDescriptor.of(ADDRESS, JAVA_LONG)).invoke(32L)).reinterpret(32);
            MemorySegment format = arena.allocate(8).copyFrom(MemorySegment.ofArray("%d %.2f".getBytes()));
            int length = (int) function("sprintf", FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_INT, JAVA_DOUBLE),
                Linker.Option.firstVariadicArg(2)).invoke(text, format, 42, 2.5);
            System.out.println(new String(text.asSlice(0, length).toArray(JAVA_BYTE)));
            captureErrno(arena);
            function("on_own_thread", FunctionDescriptor.ofVoid(ADDRESS)).invoke(upcall("visited", FunctionDescriptor.ofVoid(JAVA_FLOAT), arena));
            System.out.println(visitor.getState() + " " + library.find("absent"));
        }
    }
}

//> Longs 41404040404040404040404040407e40
//> Doubles 4040404040c040404040404040407e40
//> Mixed 4040404040c040404040404040407e40
//> Floats 202080404040404040407e40
//> Large 4140404040404040404040404040404040404040404040404040404040407e40
//> 8743.5
//> 42 2.50
//> -1 33 [0, 42, 41]
//> 1.5 on a daemon: true
//> TERMINATED Optional.empty
