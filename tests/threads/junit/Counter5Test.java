// jars: junit-jupiter-api.jar
package shop;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;

class Counter5Test {
    private Counter counter;

    @BeforeEach
    void makeCounter() {
        counter = new Counter();
    }

    @Test
    void racy(TestInfo unused) throws Exception {
        assertEquals(2, counter.afterTwoThreads(counter::add));
    }

    @Test
    void safe() throws Exception {
        assertEquals(2, counter.afterTwoThreads(counter::addSafely));
    }
}
