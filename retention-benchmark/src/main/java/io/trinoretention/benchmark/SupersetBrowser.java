package io.trinoretention.benchmark;

import com.google.common.base.Splitter;
import io.trinoretention.launcher.server.LocalSuperset;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

import java.io.File;
import java.time.Duration;

/**
 * A headless Chromium that reaches loopback only. {@code chromium} and {@code chromedriver} must be on the path.
 */
public final class SupersetBrowser
{
    private SupersetBrowser() {}

    public static ChromeDriver start()
    {
        ChromeOptions options = new ChromeOptions()
                .setBinary(findExecutable("chromium"))
                .addArguments("--headless", "--window-size=1800,1603", "--hide-scrollbars", "--disable-gpu", "--disable-quic", "--no-first-run")
                .addArguments("--disable-background-networking", "--disable-component-update", "--disable-sync")
                // Superset's pages load a tracking pixel
                .addArguments("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        ChromeDriverService service = new ChromeDriverService.Builder()
                .usingDriverExecutable(findExecutable("chromedriver"))
                .build();
        ChromeDriver browser = new ChromeDriver(service, options);
        browser.manage().timeouts().implicitlyWait(Duration.ofSeconds(60));
        return browser;
    }

    public static void signIn(ChromeDriver browser, LocalSuperset superset)
    {
        browser.get(superset.getUrl() + "/login/");
        browser.findElement(By.id("username")).sendKeys("admin");
        browser.findElement(By.id("password")).sendKeys(superset.getPassword(), Keys.ENTER);
        browser.findElement(By.id("app"));
    }

    private static File findExecutable(String program)
    {
        return Splitter.on(File.pathSeparator).splitToStream(System.getenv("PATH"))
                .map(directory -> new File(directory, program))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(program + " is not on the path"));
    }
}
