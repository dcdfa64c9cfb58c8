package io.clusterboost.scheduler.internal.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.clusterboost.jdbc.internal.nodes.NodeNames;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.context.ApplicationContext;
import org.springframework.util.Assert;
import org.springframework.util.DigestUtils;
import org.springframework.util.StringUtils;

/** Default names, and names made fit for the store. */
public final class Names {

    private static final int MAX_LENGTH = 180;
    private static final int DIGEST_LENGTH = 32;

    private Names() {}

    public static String checked(String what, String name) {
        Assert.isTrue(
                !name.isBlank() && name.length() <= MAX_LENGTH && name.chars().noneMatch(Character::isISOControl),
                () -> what + " must have 1 to " + MAX_LENGTH + " characters, and no control character");
        return name;
    }

    /** The name itself if the store can hold it, else its beginning and a digest. */
    public static String fit(String name) {
        return fit(name, MAX_LENGTH);
    }

    public static String fit(String name, int length) {
        return name.length() <= length
                ? name
                : name.substring(0, name.offsetByCodePoints(length - DIGEST_LENGTH, -1))
                        + DigestUtils.md5DigestAsHex(name.getBytes(UTF_8));
    }

    /** Distinct also for several nodes in one JVM. */
    public static String ofThisNode() {
        return NodeNames.host()
                + ':'
                + ProcessHandle.current().pid()
                + ':'
                + UUID.randomUUID().toString().substring(0, 4);
    }

    /** The application's name, else its main class and, in a servlet container, its context path. */
    public static String ofApplication(@Nullable ApplicationContext context) {
        String configured = context == null ? null : context.getEnvironment().getProperty("spring.application.name");
        if (StringUtils.hasText(configured)) {
            return configured;
        }
        String mainClass = StackWalker.getInstance()
                .walk(frames -> frames.filter(frame -> frame.getMethodName().equals("main"))
                        .findFirst())
                .map(StackWalker.StackFrame::getClassName)
                .orElse("application");
        return context == null ? mainClass : mainClass + context.getApplicationName();
    }
}
