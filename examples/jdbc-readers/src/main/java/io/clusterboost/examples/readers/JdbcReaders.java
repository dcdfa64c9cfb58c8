package io.clusterboost.examples.readers;

import java.util.Map;
import java.util.stream.Stream;
import org.springframework.boot.DefaultApplicationArguments;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.core.env.MapPropertySource;

/** Runs the job that the arguments name. Exits 0 if it completed, and 2 for a wrong argument. */
@SpringBootApplication(proxyBeanMethods = false)
public final class JdbcReaders {

    private JdbcReaders() {}

    public static void main(String[] arguments) {
        System.exit(run(arguments));
    }

    static int run(String... arguments) {
        Map<String, Object> properties;
        try {
            properties = Arguments.toProperties(new DefaultApplicationArguments(arguments).getNonOptionArgs());
        } catch (IllegalArgumentException wrong) {
            System.err.println(wrong.getMessage() + System.lineSeparator() + Arguments.USAGE);
            return 2;
        }
        SpringApplication application = new SpringApplication(JdbcReaders.class);
        application.addInitializers(context ->
                context.getEnvironment().getPropertySources().addFirst(new MapPropertySource("arguments", properties)));
        String[] options =
                Stream.of(arguments).filter(word -> word.startsWith("--")).toArray(String[]::new);
        return SpringApplication.exit(application.run(options));
    }
}
