package io.clusterboost.admin.internal.dashboard;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.openqa.selenium.By;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;
import org.springframework.util.FileSystemUtils;

/** The machine's Chromium, without a window. Each look and each click waits until the page is ready for it. */
final class Browser implements AutoCloseable {

    private static final Path SCREENSHOTS = Path.of("target/screenshots");

    /** Gives all test classes the same browser, and closes it after the last. */
    static final class Shared implements ParameterResolver {

        @Override
        public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
            return parameter.getParameter().getType() == Browser.class;
        }

        @Override
        public Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
            return context.getRoot()
                    .getStore(ExtensionContext.Namespace.GLOBAL)
                    .computeIfAbsent(Browser.class, type -> {
                        Path downloads = Path.of("target/downloads").toAbsolutePath();
                        FileSystemUtils.deleteRecursively(downloads.toFile());
                        return new Browser(downloads);
                    });
        }
    }

    final Path downloads;
    private final ChromeDriver driver;

    Browser(Path downloads) {
        this.downloads = downloads;
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                        "--window-size=1360,900")
                .setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        // With both programs named, Selenium looks for none and downloads none.
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    private static File onPath(String program) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> new File(folder, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        program + " is not on the PATH. Debian's packages are chromium and chromium-driver."));
    }

    private static ConditionFactory patiently() {
        return Awaitility.await()
                .pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(40))
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .atMost(Duration.ofSeconds(30));
    }

    void open(String address) {
        driver.get(address);
    }

    /** Waits until the page shows all these texts, and returns all that it shows. */
    String sees(String... texts) {
        patiently().untilAsserted(() -> assertThat(text()).contains(texts));
        return text();
    }

    void seesNo(String text) {
        patiently().untilAsserted(() -> assertThat(text()).doesNotContain(text));
    }

    /** The same for what changes on the server, without the wait for the page's own next refresh. */
    String refreshesUntil(String... texts) {
        patiently().untilAsserted(() -> {
            String shown = text();
            if (!Stream.of(texts).allMatch(shown::contains)) {
                script(
                        "if (!window.hurried) { hurried = setTimeout(() => hurried = 0, 400); dispatchEvent(new Event('refresh')) }");
            }
            assertThat(shown).contains(texts);
        });
        return text();
    }

    private String text() {
        return (String) script("return document.body.innerText");
    }

    /** The last button, link or summary with this text or label, which is a dialog's if one is open. */
    void click(String label) {
        By control = By.xpath(
                "(//*[self::button or self::a or self::summary][normalize-space()='%s' or @aria-label='%s'])[last()][not(@aria-disabled)]"
                        .formatted(label, label));
        patiently().untilAsserted(() -> driver.findElement(control).click());
    }

    void doubleClick(String label) {
        By control = By.cssSelector("[aria-label='%s']:not([aria-disabled])".formatted(label));
        WebElement button = patiently().until(() -> driver.findElement(control), WebElement::isDisplayed);
        new Actions(driver).click(button).pause(Duration.ofMillis(150)).click().perform();
    }

    void search(String label, String words) {
        type("[aria-label='%s']".formatted(label), words);
    }

    /** Becomes a touch screen of this width, until the page is left. */
    void resize(int width) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 800, "deviceScaleFactor", 0, "mobile", false));
        driver.executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", true));
    }

    /** Leaves the page, which must have run cleanly and made no element of any text. */
    void leave() {
        List<WebElement> markup = all("main img, main b");
        driver.executeCdpCommand("Emulation.clearDeviceMetricsOverride", Map.of());
        driver.executeCdpCommand("Emulation.setTouchEmulationEnabled", Map.of("enabled", false));
        open("about:blank");
        assertThat(errors()).isEmpty();
        assertThat(markup).isEmpty();
    }

    /** Replaces the text of the last field that matches, or picks an option by its text. */
    void type(String selector, String text) {
        WebElement field = patiently().until(() -> all(selector), found -> !found.isEmpty()).stream()
                .reduce((first, second) -> second)
                .orElseThrow();
        if (field.getTagName().equals("select")) {
            field.findElement(By.xpath("option[.='%s']".formatted(text))).click();
        } else {
            field.clear();
            field.sendKeys(text);
        }
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    String focused() {
        return driver.switchTo().activeElement().getAccessibleName();
    }

    List<WebElement> all(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    Object script(String code) {
        return driver.executeScript(code);
    }

    void forgetCookies() {
        driver.manage().deleteAllCookies();
    }

    void prefer(String colorScheme) {
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", colorScheme))));
    }

    /** Script errors and breaches of the content security policy since the last call. Refused requests are neither. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .filter(message -> !message.contains("Failed to load resource"))
                .toList();
    }

    /** With {@code -Dscreenshots}, leaves the whole page in light and in dark for people to look at. */
    void screenshot(String name) {
        if (System.getProperty("screenshots") == null) {
            return;
        }
        try {
            Files.createDirectories(SCREENSHOTS);
            for (String scheme : List.of("dark", "light")) {
                prefer(scheme);
                Object png = driver.executeCdpCommand("Page.captureScreenshot", Map.of("captureBeyondViewport", true))
                        .get("data");
                Files.write(
                        SCREENSHOTS.resolve(name + "-" + scheme + ".png"),
                        Base64.getDecoder().decode((String) png));
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    @Override
    public void close() {
        driver.quit();
    }
}
