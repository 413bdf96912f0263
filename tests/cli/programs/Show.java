/** Prints each argument: NAME? gives that property, exit=N ends the program, and anything else is echoed. */
public class Show {
    public static void main(String[] args) {
        for (String argument : args) {
            if (argument.startsWith("exit=")) System.exit(Integer.parseInt(argument.substring(5)));
            boolean isQuestion = argument.endsWith("?");
            System.out.println(isQuestion ? System.getProperty(argument.substring(0, argument.length() - 1)) : argument);
        }
    }
}
