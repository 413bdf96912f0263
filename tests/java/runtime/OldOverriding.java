// jars: asm.jar
import java.util.Random;

/** A method overrides another by way of a third only from class version 51 on. */
public class OldOverriding extends Builder {
    static final int[] VISIBILITIES = {0, 0, ACC_PUBLIC, ACC_PROTECTED};

    // What each class's own call of m() selects for an instance of the last.
    String chain(Random random) throws Exception {
        String[] names = new String[4];
        StringBuilder outcome = new StringBuilder();
        for (int i = 0; i < names.length; i++) {
            String name = names[i] = (random.nextBoolean() ? "p/C" : "q/C") + i;
            int access = VISIBILITIES[random.nextInt(VISIBILITIES.length)];
            // HotSpot can crash on an old class whose m() is not package-private, where its own package has one that is.
            boolean mayBeOld = access == 0 || outcome.indexOf(name.charAt(0) + "0") < 0;
            version = mayBeOld && random.nextBoolean() ? V1_6 : V1_7;
            var writer = type(ACC_PUBLIC, name, i == 0 ? OBJECT : names[i - 1]);
            answers(writer, access, "" + i);
            method(writer, ACC_PUBLIC, "call" + i, GIVES, m -> {
                m.visitVarInsn(ALOAD, 0);
                m.visitMethodInsn(INVOKEVIRTUAL, name, "m", GIVES, false);
                m.visitInsn(ARETURN);
            });
            outcome.append(name.charAt(0)).append(access).append('v').append(version).append(' ');
        }
        Object last = loadClass(names[3].replace('/', '.')).getConstructor().newInstance();
        for (int i = 0; i < names.length; i++) outcome.append(last.getClass().getMethod("call" + i).invoke(last));
        return outcome.toString();
    }

    // With an argument, it prints that many chains in full.
    public static void main(String[] args) throws Exception {
        Random random = new Random(1);
        int digest = 0;
        for (int i = 0; i < (args.length > 0 ? Integer.parseInt(args[0]) : 300); i++) {
            String outcome = new OldOverriding().chain(random);
            if (args.length > 0) System.out.println(outcome);
            digest = digest * 31 + outcome.hashCode();
        }
        System.out.println(Integer.toHexString(digest));
    }
}

//> c50eb646
