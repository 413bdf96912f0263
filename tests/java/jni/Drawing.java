// flags: -Djava.awt.headless=true
import java.awt.*;
import java.awt.color.ColorSpace;
import java.awt.image.*;
import java.io.*;
import javax.imageio.ImageIO;

// The JDK's own libraries: Java2D, colour management, JPEG and the Unix login.
public class Drawing {
    static String roughly(BufferedImage image, int x, int y) {
        Color color = new Color(image.getRGB(x, y));
        return color.getRed() / 86 + " " + color.getGreen() / 86 + " " + color.getBlue() / 86;
    }

    public static void main(String[] args) throws Exception {
        BufferedImage image = new BufferedImage(64, 64, BufferedImage.TYPE_INT_RGB);
        Graphics2D graphics = image.createGraphics();
        graphics.setColor(Color.RED);
        graphics.fillRect(0, 0, 32, 32);
        graphics.copyArea(0, 0, 32, 32, 32, 32);
        graphics.setColor(new Color(0, 0, 255, 128));
        graphics.fillRect(32, 0, 32, 64);
        System.out.printf("%x %x %x%n", image.getRGB(8, 8), image.getRGB(40, 8), image.getRGB(40, 40));

        ByteArrayOutputStream file = new ByteArrayOutputStream();
        ImageIO.setUseCache(false);
        ImageIO.write(image, "jpeg", file);
        BufferedImage read = ImageIO.read(new ByteArrayInputStream(file.toByteArray()));
        System.out.println(roughly(read, 8, 8) + ", " + roughly(read, 48, 48));
        System.out.println(roughly(new ColorConvertOp(ColorSpace.getInstance(ColorSpace.CS_GRAY), null).filter(image, null), 8, 8));
        System.out.println(new com.sun.security.auth.module.UnixSystem().getUid() >= 0);
    }
}

//> ffff0000 ff000080 ff7f0080
//> 2 0 0, 1 0 1
//> 1 1 1
//> true
