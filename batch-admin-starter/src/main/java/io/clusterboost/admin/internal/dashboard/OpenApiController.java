package io.clusterboost.admin.internal.dashboard;

import io.clusterboost.admin.internal.web.AdminController;
import io.clusterboost.admin.internal.web.AdminRoutes;
import java.util.List;
import java.util.Locale;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.beans.factory.config.YamlMapFactoryBean;
import org.springframework.core.io.ClassPathResource;
import org.springframework.web.bind.annotation.GetMapping;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Describes the endpoints that are not JBeret's, leaving out those of modules that the application lacks. */
@AdminController
record OpenApiController(ObjectProvider<AdminRoutes> routes) {

    static JsonNode wholeDescription() {
        YamlMapFactoryBean yaml = new YamlMapFactoryBean();
        yaml.setResources(new ClassPathResource("openapi.yaml", OpenApiController.class));
        return JsonMapper.shared().valueToTree(yaml.getObject());
    }

    @GetMapping("/openapi.json")
    JsonNode description() {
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
