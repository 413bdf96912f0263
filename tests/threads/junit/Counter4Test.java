// jars: junit4.jar
package shop;

import static org.junit.Assert.assertEquals;

import org.junit.Before;
import org.junit.Test;

public class Counter4Test {
    private Counter counter;

    @Before
    public void makeCounter() {
        counter = new Counter();
    }

    @Test
    public void racy() throws Exception {
        assertEquals(2, counter.afterTwoThreads(counter::add));
    }

    @Test
    public void safe() throws Exception {
        assertEquals(2, counter.afterTwoThreads(counter::addSafely));
    }
}
