// flags: -Djava.awt.headless=true
// The refusals are Tenure's own, so the expected output is not HotSpot's.
import java.awt.*;
import java.awt.image.BufferedImage;

public class NativeCodeIsRefused {
    static void attempt(String label, Show.Action step, String reason) throws Exception {
        try {
            step.run();
        } catch (UnsatisfiedLinkError e) {
            System.out.println(label + ": " + (e.getMessage().contains(reason) ? reason : e));
        }
    }

    public static void main(String[] args) throws Exception {
        Show.value("values", () -> new Color(1, 2, 3).brighter() + " " + new Rectangle(new Point(1, 2), new Dimension(3, 4)));
        BufferedImage image = new BufferedImage(2, 2, BufferedImage.TYPE_INT_RGB);
        image.setRGB(1, 1, 0x123456);
        Show.value("pixel", () -> Integer.toHexString(image.getRGB(1, 1)));
        attempt("by name", () -> System.loadLibrary("fast"), "libfast.so: Tenure cannot record native code");
        attempt("by path", () -> System.load("/opt/libfast.so"), "libfast.so: Tenure cannot record native code");
        attempt("drawing", () -> image.createGraphics().drawLine(0, 0, 1, 1), "Tenure has no drawing");
    }
}

//> values: java.awt.Color[r=4,g=4,b=4] java.awt.Rectangle[x=1,y=2,width=3,height=4]
//> pixel: ff123456
//> by name: libfast.so: Tenure cannot record native code
//> by path: libfast.so: Tenure cannot record native code
//> drawing: Tenure has no drawing
