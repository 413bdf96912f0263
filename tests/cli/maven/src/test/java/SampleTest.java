import static org.junit.Assert.assertEquals;

import java.util.stream.IntStream;
import org.junit.Test;

public class SampleTest {
    record Square(int area) {}

    @Test
    public void squaresAddUp() {
        assertEquals(285, IntStream.range(0, 10).mapToObj(side -> new Square(side * side)).mapToInt(Square::area).sum());
    }
}
