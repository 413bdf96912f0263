import java.util.ArrayList;
import java.util.List;

/** One seed's class: methods that call each other at random until their World has no fuel left. */
final class Program {
    record Method(String name, Type result, List<Type> parameters) {}

    private final long seed;
    private final Dice dice;
    private final List<Method> methods = new ArrayList<>();

    Program(long seed) {
        this.seed = seed;
        dice = new Dice(seed);
        for (Type result : Type.values()) {
            List<Type> parameters = new ArrayList<>();
            for (int left = dice.below(5); left > 0; left--) parameters.add(dice.type());
            methods.add(new Method("m" + methods.size(), result, parameters));
        }
    }

    String text() {
        StringBuilder text = new StringBuilder("public class Seed%d extends World {\n".formatted(seed));
        StringBuilder entries = new StringBuilder();
        for (Method method : methods) {
            text.append(new Statements(dice, methods).method(method)).append('\n');
            String call = new Expressions(dice, methods).call(method, 0);
            entries.append("            case %d -> see(%s);\n".formatted(methods.indexOf(method), call));
        }
        return text.append("""
                @Override
                void enter(int round) {
                    switch (round %% %d) {
            %s        }
                }

                public static void main(String[] args) throws InterruptedException {
                    World.play(%dL, %s);
                }
            }
            """.formatted(methods.size(), entries, seed, worlds())).toString();
    }

    private String worlds() {
        String world = "new Seed%d()".formatted(seed);
        return world + (", " + world).repeat(dice.below(3));
    }
}
