package shop;

import static org.junit.Assert.assertEquals;
import static org.mockito.Mockito.*;

import org.junit.Test;

public class TillTest {
    @Test
    public void addsMockedPrices() {
        Prices prices = mock(Prices.class);
        when(prices.of("tea")).thenReturn(7);
        assertEquals(14, new Till().total(prices, "tea", "tea"));
        verify(prices, times(2)).of("tea");
    }

    @Test
    public void addsRealPrices() {
        assertEquals(50, new Till().total(spy(new Prices()), "scone"));
    }
}
