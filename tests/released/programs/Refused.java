import java.awt.Color;
import java.awt.image.BufferedImage;

// Format 1 loaded no native library, and a program could go on without one.
public class Refused {
    public static void main(String[] args) {
        System.setProperty("java.awt.headless", "true");
        System.out.println(new Color(1, 2, 3).brighter());
        Runnable drawing = () -> new BufferedImage(2, 2, BufferedImage.TYPE_INT_RGB).createGraphics().drawLine(0, 0, 1, 1);
        for (Runnable step : new Runnable[] {() -> System.loadLibrary("fast"), drawing}) {
            try {
                step.run();
            } catch (UnsatisfiedLinkError e) {
                System.out.println(e.getMessage());
            }
        }
    }
}
