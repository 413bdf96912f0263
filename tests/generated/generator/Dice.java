import java.util.List;
import java.util.SplittableRandom;

/** The choices that a seed makes. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) { random = new SplittableRandom(seed); }

    int below(int bound) { return random.nextInt(bound); }

    boolean oneIn(int times) { return below(times) == 0; }

    <T> T among(List<T> choices) { return choices.get(below(choices.size())); }

    String among(String... choices) { return among(List.of(choices)); }

    Type type() { return among(List.of(Type.values())); }

    Type referenceType() { return among(List.of(Type.OBJECT, Type.NODE, Type.INTS, Type.OBJECTS)); }
}
