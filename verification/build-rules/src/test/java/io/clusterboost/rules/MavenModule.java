package io.clusterboost.rules;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.StreamSupport;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import javax.xml.xpath.XPathNodes;
import org.w3c.dom.Document;
import org.w3c.dom.Node;
import org.xml.sax.SAXException;

/** A Maven module, as its pom declares it. */
record MavenModule(Path folder, Document pom) {

    private static final String SHIPPED = "/project/dependencies/dependency[not(scope='test')]";

    static MavenModule at(Path folder) {
        try {
            return new MavenModule(
                    folder,
                    DocumentBuilderFactory.newInstance()
                            .newDocumentBuilder()
                            .parse(folder.resolve("pom.xml").toFile()));
        } catch (ParserConfigurationException | SAXException | IOException e) {
            throw new IllegalStateException("Cannot read the pom in " + folder, e);
        }
    }

    String name() {
        return texts("/project/artifactId").get(0);
    }

    /** The artifact ids of the dependencies outside tests that meet this XPath condition. */
    List<String> dependencies(String condition) {
        return texts(SHIPPED + "[" + condition + "]/artifactId");
    }

    List<Path> mainSources() {
        return Repository.files(folder.resolve("src/main/java"), ".java");
    }

    List<String> texts(String xpath) {
        try {
            XPathNodes nodes = XPathFactory.newInstance().newXPath().evaluateExpression(xpath, pom, XPathNodes.class);
            return StreamSupport.stream(nodes.spliterator(), false)
                    .map(Node::getTextContent)
                    .toList();
        } catch (XPathExpressionException e) {
            throw new IllegalArgumentException(xpath, e);
        }
    }

    @Override
    public String toString() {
        return name();
    }
}
