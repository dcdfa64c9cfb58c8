package io.clusterboost.harness;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.List;

/**
 * What {@code verification/run} starts. A command is a static method that takes {@link Options}, prints its figures, and
 * throws if any result is wrong.
 */
public final class Main {

    private Main() {}

    /** The arguments are the command's class, its method, and its options. */
    public static void main(String[] arguments) throws ReflectiveOperationException {
        Method command = Class.forName(arguments[0]).getDeclaredMethod(arguments[1], Options.class);
        command.setAccessible(true);
        System.out.printf(
                "%d cores, %s, Java %s%n",
                Runtime.getRuntime().availableProcessors(), System.getProperty("os.arch"), Runtime.version());
        int exitCode = 0;
        try {
            command.invoke(null, Options.parse(List.of(arguments).subList(2, arguments.length)));
        } catch (InvocationTargetException failed) {
            failed.getTargetException().printStackTrace();
            exitCode = 1;
        }
        // A pool or a broker may have left threads behind.
        System.exit(exitCode);
    }
}
