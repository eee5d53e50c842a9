package io.trinoretention.tests.product;

import com.google.common.io.Resources;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

import static io.trinoretention.launcher.Polling.waitUntil;
import static io.trinoretention.tests.product.TestingServers.OUTPUT_DIRECTORY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

/**
 * Operates and reads a Superset dashboard in a browser. A chart is named by the start of its title.
 */
final class DashboardPage
{
    private static final Duration TIMEOUT = Duration.ofSeconds(90);
    private static final Duration ANIMATION_DURATION = Duration.ofSeconds(2);

    private final ChromeDriver browser;
    private final String supersetUrl;
    private final String functions;

    DashboardPage(ChromeDriver browser, String supersetUrl)
            throws IOException
    {
        this.browser = browser;
        this.supersetUrl = supersetUrl;
        this.functions = Resources.toString(Resources.getResource("dashboard-page.js"), UTF_8);
        browser.manage().timeouts().scriptTimeout(TIMEOUT);
    }

    void openDashboard(String schema, String mainTab)
    {
        // a URL that differs only in its fragment would keep the filters
        browser.get("about:blank");
        browser.get("%s/superset/dashboard/trino-retention-%s/#TAB-%s".formatted(supersetUrl, schema, mainTab.replace(' ', '-')));
    }

    void openTab(String title)
    {
        click("//div[@role = 'tab'][not(ancestor::*[@aria-hidden = 'true'])][.//*[@value = '%1$s' or normalize-space() = '%1$s']]".formatted(title));
    }

    List<String> readMainTabs()
    {
        return browser.findElement(By.className("ant-tabs-nav-list")).findElements(By.cssSelector("[role = tab]")).stream()
                .map(tab -> tab.getText().strip())
                .toList();
    }

    void selectFilterValue(String filter, String value)
            throws IOException, InterruptedException
    {
        WebElement input = browser.findElement(By.xpath("//h4[text() = '%s']/following::input[@type = 'search'][1]".formatted(filter)));
        String optionXpath = ("//div[contains(@class, 'ant-select-dropdown') and not(contains(@class, 'hidden'))]"
                + "//div[contains(@class, 'ant-select-item-option-content')][. = '%s']").formatted(value);
        // text that is typed right after a selection can leave the list without options, so it is typed again
        waitUntil(TIMEOUT, () -> {
            input.sendKeys(Keys.chord(Keys.CONTROL, "a"), value);
            return waitUntil(ANIMATION_DURATION, () -> !readText(optionXpath).isEmpty());
        });
        click(optionXpath);
        input.sendKeys(Keys.ESCAPE);
    }

    void selectDates(String start, String exclusiveEnd)
    {
        click("//*[contains(@class, 'date-label-content')]");
        browser.findElement(By.xpath("//div[@aria-label = 'RANGE TYPE']")).click();
        click("//div[contains(@class, 'ant-select-item-option-content')][normalize-space() = 'Advanced']");
        String inputXpath = "//div[contains(@class, 'control-label')][starts-with(., '%s')]/following::input[1]";
        browser.findElement(By.xpath(inputXpath.formatted("START"))).sendKeys(Keys.chord(Keys.CONTROL, "a"), start);
        browser.findElement(By.xpath(inputXpath.formatted("END"))).sendKeys(Keys.chord(Keys.CONTROL, "a"), exclusiveEnd);
        browser.findElement(By.xpath("//div[contains(text(), '%s ≤ col < %s')]".formatted(start, exclusiveEnd)));
        click("//button[not(@disabled)][normalize-space() = 'APPLY']");
    }

    void applyFilters()
    {
        click("//button[not(@disabled)][normalize-space() = 'Apply filters']");
    }

    void assertTable(String title, List<List<String>> expectedRows)
            throws IOException, InterruptedException
    {
        assertThat(expectedRows).as("the expected rows of %s", title).isNotEmpty();
        assertThat(awaitValue(() -> readTable(title), expectedRows)).as(title).containsExactlyElementsOf(expectedRows);
    }

    /**
     * @param expectedTooltips the sorted lines of each tooltip of the chart, by its title
     */
    void assertTooltips(String title, Map<String, List<String>> expectedTooltips)
            throws IOException, InterruptedException
    {
        assertThat(expectedTooltips).as("the expected tooltips of %s", title).isNotEmpty();
        Map<String, List<String>> tooltips = awaitValue(() -> callFunction("readTooltips", title), expectedTooltips);
        assertThat(tooltips).as(title).containsExactlyInAnyOrderEntriesOf(expectedTooltips);
    }

    List<List<String>> awaitRows(String title)
            throws IOException, InterruptedException
    {
        assertThat(waitUntil(TIMEOUT, () -> !readTable(title).isEmpty())).as("%s has rows", title).isTrue();
        return readTable(title);
    }

    List<String> readHeader(String title)
    {
        return callFunction("readHeader", title);
    }

    /**
     * Returns the number and the opacity of each cell of a heat map.
     */
    List<List<Number>> readShades(String title)
    {
        return callFunction("readShades", title);
    }

    /**
     * Returns the metric names of the cells that a narrow window shows of one row, after scrolling to its end.
     */
    List<String> readScrolledRow(String title, int rowIndex)
            throws IOException, InterruptedException
    {
        Dimension size = browser.manage().window().getSize();
        browser.manage().window().setSize(new Dimension(1000, size.getHeight()));
        try {
            Thread.sleep(ANIMATION_DURATION);
            awaitRows(title);
            return callFunction("readScrolledRow", title, rowIndex);
        }
        finally {
            browser.manage().window().setSize(size);
        }
    }

    /**
     * Opens the rows behind one row of a table, and returns the column names and then the cells in reading order.
     */
    List<List<String>> drillToDetail(String title, String label)
            throws IOException, InterruptedException
    {
        awaitRows(title);
        WebElement chart = callFunction("findChart", title);
        new Actions(browser).contextClick(chart.findElement(By.xpath(".//td[contains(., '%s')]".formatted(label)))).perform();
        String itemXpath = "//li[contains(., 'Drill to detail by') and contains(., '%s') and not(.//li)]".formatted(label);
        By menuItem = By.xpath("//*[@role = 'menuitem' or @role = 'button'][normalize-space() = 'Drill to detail by']");
        boolean submenuOpened = waitUntil(TIMEOUT, () -> {
            new Actions(browser).moveToElement(browser.findElement(menuItem)).perform();
            return !readText(itemXpath).isEmpty();
        });
        assertThat(submenuOpened).as("the submenu opens").isTrue();
        click(itemXpath);
        browser.findElement(By.className("virtual-table-cell"));
        return callFunction("readDrillDialog");
    }

    void importZip(byte[] zip)
    {
        callFunction("importZip", Base64.getEncoder().encodeToString(zip));
    }

    long countSqlLabRows(String sql)
    {
        return callFunction("countSqlLabRows", sql);
    }

    void saveScreenshot(String name)
            throws IOException, InterruptedException
    {
        browser.executeScript("window.scrollTo(0, 0)");
        Thread.sleep(ANIMATION_DURATION);
        Files.write(OUTPUT_DIRECTORY.resolve(name + ".png"), browser.getScreenshotAs(OutputType.BYTES));
    }

    private List<List<String>> readTable(String title)
    {
        return callFunction("readTable", title);
    }

    /**
     * Returns the value as soon as it equals {@code expected}, or else after the timeout.
     */
    private <T> T awaitValue(Supplier<T> reader, T expected)
            throws IOException, InterruptedException
    {
        boolean isEqual = waitUntil(TIMEOUT, () -> reader.get().equals(expected) || !readText("//div[@role = 'alert']").isEmpty());
        assertThat(readText("//div[@role = 'alert']")).as("the page's error message").isEmpty();
        return isEqual ? expected : reader.get();
    }

    // Clicks in JavaScript, because a pointer click during a menu's animation can hit the element beneath it
    private void click(String xpath)
    {
        browser.executeScript("arguments[0].click()", browser.findElement(By.xpath(xpath)));
    }

    private String readText(String xpath)
    {
        return (String) browser.executeScript("return document.evaluate(arguments[0], document, null, XPathResult.STRING_TYPE).stringValue", xpath);
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    private <T> T callFunction(String name, Object... arguments)
    {
        return (T) browser.executeScript("%s%nreturn %s(...arguments);".formatted(functions, name), arguments);
    }
}
