package io.clusterboost.deploy;

import com.google.gson.JsonObject;
import io.kubernetes.client.openapi.JSON;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.yaml.snakeyaml.Yaml;

/** The Kubernetes objects that the kustomization lists. */
final class Manifests {

    private static final Path FOLDER = Path.of("kubernetes");

    private Manifests() {}

    static List<JsonObject> all() {
        return documents(FOLDER.resolve("kustomization.yaml"))
                .flatMap(kustomization -> kustomization.getAsJsonArray("resources").asList().stream())
                .flatMap(file -> documents(FOLDER.resolve(file.getAsString())))
                .toList();
    }

    static String kindOf(JsonObject manifest) {
        return manifest.get("kind").getAsString();
    }

    /** The objects of the kind that this class of the Kubernetes client stands for. */
    static <T> List<T> of(Class<T> model) {
        return all().stream()
                .filter(manifest -> model.getSimpleName().equals("V1" + kindOf(manifest)))
                .map(manifest -> JSON.getGson().fromJson(manifest, model))
                .toList();
    }

    static Stream<JsonObject> documents(Path file) {
        try {
            return StreamSupport.stream(
                            new Yaml().loadAll(Files.readString(file)).spliterator(), false)
                    .map(document -> JSON.getGson().toJsonTree(document).getAsJsonObject());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
