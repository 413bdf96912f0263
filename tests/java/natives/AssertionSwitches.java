// flags: -ea:... -da:AssertionSwitches$Off -ea:java.util... -da:java.util.concurrent... -ea:java.util.concurrent.Phaser
import java.util.List;

// The closest switch decides, both in the VM and once a loader has taken the switches over.
public class AssertionSwitches {
    static class Off {}
    static class Later {}

    static void show(Class<?>... classes) {
        for (Class<?> c : classes) System.out.println(c.getName() + " " + c.desiredAssertionStatus());
    }

    public static void main(String[] args) {
        show(AssertionSwitches.class, Off.class, String.class, List.class, java.util.regex.Pattern.class,
            java.util.concurrent.Future.class, java.util.concurrent.Phaser.class);
        AssertionSwitches.class.getClassLoader().setClassAssertionStatus(Later.class.getName(), false);
        show(AssertionSwitches.class, Off.class, Later.class);
    }
}

//> AssertionSwitches true
//> AssertionSwitches$Off false
//> java.lang.String false
//> java.util.List true
//> java.util.regex.Pattern true
//> java.util.concurrent.Future false
//> java.util.concurrent.Phaser true
//> AssertionSwitches false
//> AssertionSwitches$Off false
//> AssertionSwitches$Later false
