import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.CatalogUtil;
import org.apache.iceberg.catalog.Catalog;
import org.apache.iceberg.rest.RESTCatalogAdapter;
import org.apache.iceberg.rest.RESTCatalogServlet;
import org.eclipse.jetty.ee10.servlet.ServletContextHandler;
import org.eclipse.jetty.server.Server;

/**
 * Serves Iceberg's reference REST catalog, whose own main class listens on every interface. The arguments are the port and the warehouse's URI.
 */
void main(String[] arguments)
        throws Exception
{
    Map<String, String> properties = Map.of(
            "type", "jdbc",
            "uri", "jdbc:sqlite:catalog.db",
            "jdbc.schema-version", "V1",
            "clients", "1",
            "warehouse", arguments[1]);
    Configuration configuration = new Configuration();
    // Trino does not update Hadoop's checksum files
    configuration.set("fs.file.impl", "org.apache.hadoop.fs.RawLocalFileSystem");
    Catalog catalog = CatalogUtil.buildIcebergCatalog("rest", properties, configuration);

    ServletContextHandler handler = new ServletContextHandler();
    handler.addServlet(new RESTCatalogServlet(new RESTCatalogAdapter(catalog)), "/*");
    Server server = new Server(new InetSocketAddress(InetAddress.getLoopbackAddress(), Integer.parseInt(arguments[0])));
    server.setHandler(handler);
    server.start();
    server.join();
}
