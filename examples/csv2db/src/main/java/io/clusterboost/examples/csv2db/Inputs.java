package io.clusterboost.examples.csv2db;

import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.MalformedURLException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.springframework.core.io.ClassPathResource;
import org.springframework.core.io.FileSystemResource;
import org.springframework.core.io.Resource;
import org.springframework.core.io.UrlResource;
import org.springframework.stereotype.Component;

/** Finds the file that the parameter {@code resource} names, and keeps it within {@code csv2db.input}. */
@Component
record Inputs(Csv2DbProperties properties) {

    /** Plain names only: a server may read an escape, a semicolon or a backslash as a way up. */
    private static final Pattern PLAIN_PATH = Pattern.compile("(?:(?:[\\w~+-]|%20)(?:[\\w.~+-]|%20)*+/?)++");

    private static final int TIMEOUT_MILLIS = 30_000;

    Resource named(JobText job) {
        return job.find("resource").map(this::within).orElseGet(() -> new ClassPathResource("movies.csv"));
    }

    private Resource within(String name) {
        String input = properties.input();
        if (input == null || input.isBlank()) {
            throw new IllegalArgumentException(
                    "The parameter 'resource' needs the application to be started with --csv2db.input=FOLDER or URL");
        }
        try {
            return input.matches("https?://.*")
                    ? below(input.endsWith("/") ? input : input + "/", name)
                    : inFolder(path(input), name);
        } catch (IOException missing) {
            throw outside(name);
        }
    }

    private static Resource inFolder(Path folder, String name) throws IOException {
        // The real path, as a link may lead out of the folder.
        Path file = folder.resolve(path(name)).toRealPath();
        if (!file.startsWith(folder.toRealPath()) || !Files.isRegularFile(file)) {
            throw outside(name);
        }
        return new FileSystemResource(file);
    }

    private static Path path(String name) {
        return name.startsWith("file:") ? Path.of(URI.create(name)) : Path.of(name);
    }

    private static Resource below(String prefix, String name) throws MalformedURLException {
        String rest = (name.startsWith(prefix) ? name.substring(prefix.length()) : name).replace(" ", "%20");
        if (!PLAIN_PATH.matcher(rest).matches()) {
            throw outside(name);
        }
        return new UrlResource(URI.create(prefix + rest)) {
            @Override
            protected void customizeConnection(HttpURLConnection connection) {
                // A redirect may lead anywhere.
                connection.setInstanceFollowRedirects(false);
                connection.setConnectTimeout(TIMEOUT_MILLIS);
                connection.setReadTimeout(TIMEOUT_MILLIS);
            }
        };
    }

    /** One message for all cases, so that it tells nothing of what exists elsewhere. */
    private static IllegalArgumentException outside(String name) {
        return new IllegalArgumentException(
                "The parameter 'resource' names no file within csv2db.input: \"" + name + "\"");
    }
}
