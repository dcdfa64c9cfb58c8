package io.clusterboost.admin.dashboard;

import io.clusterboost.admin.AdminController;
import io.clusterboost.admin.AdminRoutes;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.core.io.ClassPathResource;
import org.springframework.web.bind.annotation.GetMapping;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Describes the endpoints that are not JBeret's, leaving out those of modules that the application lacks. */
@AdminController
final class OpenApiController {

    private final ObjectProvider<AdminRoutes> routes;

    OpenApiController(ObjectProvider<AdminRoutes> routes) {
        this.routes = routes;
    }

    static JsonNode wholeDescription() throws IOException {
        String text = new ClassPathResource("openapi.yaml", OpenApiController.class)
                .getContentAsString(StandardCharsets.UTF_8);
        return JsonMapper.shared().valueToTree(new Yaml().load(text));
    }

    @GetMapping("/openapi.json")
    JsonNode description() throws IOException {
        JsonNode description = wholeDescription();
        List<String> served = routes.getObject().operations();
        ObjectNode paths = (ObjectNode) description.get("paths");
        for (String path : List.copyOf(paths.propertyNames())) {
            if (paths.get(path).propertyNames().stream()
                    .noneMatch(method -> served.contains(method.toUpperCase(Locale.ROOT) + " " + path))) {
                paths.remove(path);
            }
        }
        return description;
    }
}
