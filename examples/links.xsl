<!-- List a page's links: chowder xslt examples/links.xsl page.html -->
<xsl:stylesheet version="1.0"
    xmlns:xsl="http://www.w3.org/1999/XSL/Transform" xmlns:h="http://www.w3.org/1999/xhtml">
  <xsl:output method="text"/>
  <xsl:param name="separator" select="'&#9;'"/>
  <xsl:template match="/">
    <xsl:for-each select="//h:a[@href]">
      <xsl:value-of select="concat(normalize-space(), $separator, @href, '&#10;')"/>
    </xsl:for-each>
  </xsl:template>
</xsl:stylesheet>
