// Builds a tree from expat's events, within the limits.
#include "svg/xml.h"

#include <string.h>

// expat declares its limits on entities only with this.
#define XML_DTD
#include <expat.h>

#include "support/failure.h"

typedef struct builder {
  XML_Parser parser;
  const char *text;
  GHashTable *entities; // Their names.
  lam_xml *xml;
  lam_xml_node *open;
  int depth;
  size_t bytes;
  lam_error failure;
} builder;

static void stop(builder *b, lam_status status, const char *cause) {
  if (b->failure.status == LAM_OK)
    lam_io_fail(&b->failure, status, "line %lu, column %lu: %s", XML_GetCurrentLineNumber(b->parser),
                XML_GetCurrentColumnNumber(b->parser) + 1, cause);
  XML_StopParser(b->parser, XML_FALSE);
}

static bool spend(builder *b, size_t bytes) {
  b->bytes += bytes;
  if (b->bytes > LAM_MAX_XML_BYTES)
    stop(b, LAM_ERROR_LIMIT, "the text, with its entities expanded, is over the limit of 64 MiB");
  return b->failure.status == LAM_OK;
}

static lam_xml_node *add_node(builder *b, size_t attribute_words) {
  lam_xml_node *node = g_new(lam_xml_node, 1), *parent = b->open;
  *node = (lam_xml_node){.parent = parent, .name = "", .attributes = g_new0(const char *, attribute_words + 1)};
  if (parent) {
    *(parent->last ? &parent->last->next : &parent->first) = node;
    parent->last = node;
  } else {
    b->xml->root = node;
  }
  return node;
}

static void skip_entity(void *user, const char *name, int is_parameter) {
  lam_xml *xml = ((builder *)user)->xml;
  if (!xml->skipped_entity && !is_parameter)
    xml->skipped_entity = g_string_chunk_insert(xml->strings, name);
}

static void declare_entity(void *user, const char *name, int is_parameter, const char *value, int size,
                           const char *base, const char *system, const char *public, const char *notation) {
  (void)is_parameter, (void)value, (void)size, (void)base, (void)system, (void)public, (void)notation;
  g_hash_table_add(((builder *)user)->entities, g_strdup(name));
}

// expat reports an entity that it skips in text, but not in an attribute.
static void check_entities(builder *b, const lam_xml_node *node) {
  const char *end = b->text + node->tag_end;
  for (const char *at = b->text + node->start; (at = memchr(at, '&', (size_t)(end - at))); at++) {
    g_autofree char *name = g_strndup(at + 1, strcspn(at + 1, ";"));
    if (*name != '#' && !g_hash_table_contains(b->entities, name) &&
        !g_strv_contains((const char *[]){"amp", "apos", "gt", "lt", "quot", NULL}, name))
      skip_entity(b, name, false);
  }
}

static void open_element(void *user, const char *tag, const char **attributes) {
  builder *b = user;
  if (b->depth == LAM_MAX_XML_DEPTH)
    stop(b, LAM_ERROR_LIMIT, "the nesting is over the limit of 100 levels");
  if (b->xml->count == LAM_MAX_XML_ELEMENTS)
    stop(b, LAM_ERROR_LIMIT, "the file is over the limit of 200000 elements");
  size_t count = 0, bytes = strlen(tag) + 1;
  while (attributes[count])
    bytes += strlen(attributes[count++]) + 1;
  if (!spend(b, (count + 1) * sizeof(char *) + bytes))
    return;
  lam_xml_node *node = add_node(b, count);
  for (size_t i = 0; i < count; i++)
    node->attributes[i] = g_string_chunk_insert(b->xml->strings, attributes[i]);
  node->tag = g_string_chunk_insert(b->xml->strings, tag);
  const char *colon = strchr(node->tag, ':');
  node->name = colon ? colon + 1 : node->tag;
  node->id = lam_xml_attribute(node, "id");
  if (node->id && !g_tree_lookup(b->xml->by_id, node->id))
    g_tree_insert(b->xml->by_id, (char *)node->id, node);
  node->index = b->xml->count++;
  node->line = (int)XML_GetCurrentLineNumber(b->parser);
  node->start = (size_t)XML_GetCurrentByteIndex(b->parser);
  node->tag_end = node->start + (size_t)XML_GetCurrentByteCount(b->parser);
  check_entities(b, node);
  b->open = node;
  b->depth++;
}

static void close_element(void *user, const char *tag) {
  (void)tag;
  builder *b = user;
  if (b->failure.status != LAM_OK)
    return;
  b->open->end = (size_t)XML_GetCurrentByteIndex(b->parser) + (size_t)XML_GetCurrentByteCount(b->parser);
  b->open = b->open->parent;
  b->depth--;
}

static void add_text(void *user, const char *text, int length) {
  builder *b = user;
  if (!spend(b, (size_t)length))
    return;
  if (!b->open->last || b->open->last->tag)
    add_node(b, 0)->text = g_string_new(NULL);
  g_string_append_len(b->open->last->text, text, length);
}

static int refuse_entity(XML_Parser parser, const char *context, const char *base, const char *system,
                         const char *public) {
  (void)context, (void)base, (void)system, (void)public;
  stop(XML_GetUserData(parser), LAM_ERROR_FORMAT, "an entity is in another file, which is not read");
  return XML_STATUS_ERROR;
}

static void refuse_style_sheet(void *user, const char *target, const char *data) {
  (void)data;
  if (strcmp(target, "xml-stylesheet") == 0)
    stop(user, LAM_ERROR_FORMAT, "a style sheet is in another file, which is not read; put it in a <style> element");
}

static int compare_ids(const void *first, const void *second) { return strcmp(first, second); }

lam_status lam_xml_parse(const char *text, size_t size, const char *encoding, lam_xml *xml, lam_error *error) {
  *xml = (lam_xml){.by_id = g_tree_new(compare_ids), .strings = g_string_chunk_new(1 << 12)};
  g_autoptr(GHashTable) entities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
  builder b = {.parser = XML_ParserCreate(encoding), .text = text, .entities = entities, .xml = xml};
  if (!b.parser)
    return lam_io_out_of_memory(error);
  XML_SetUserData(b.parser, &b);
  XML_SetElementHandler(b.parser, open_element, close_element);
  XML_SetCharacterDataHandler(b.parser, add_text);
  XML_SetExternalEntityRefHandler(b.parser, refuse_entity);
  XML_SetEntityDeclHandler(b.parser, declare_entity);
  XML_SetSkippedEntityHandler(b.parser, skip_entity);
  XML_SetProcessingInstructionHandler(b.parser, refuse_style_sheet);
  // This holds from 8 MiB on.
  XML_SetBillionLaughsAttackProtectionMaximumAmplification(b.parser, 3);
  if (XML_Parse(b.parser, text, (int)size, XML_TRUE) != XML_STATUS_OK) {
    enum XML_Error code = XML_GetErrorCode(b.parser);
    if (code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH)
      stop(&b, LAM_ERROR_LIMIT, "entities expand past the limit of 8 MiB and three times the file's size");
    else if (code == XML_ERROR_NO_ELEMENTS && b.open)
      stop(&b, LAM_ERROR_FORMAT, "the file ends before its elements are closed");
    else if (code == XML_ERROR_UNKNOWN_ENCODING)
      stop(&b, LAM_ERROR_FORMAT, "unknown encoding; save the file as UTF-8");
    else
      stop(&b, code == XML_ERROR_NO_MEMORY ? LAM_ERROR_MEMORY : LAM_ERROR_FORMAT, XML_ErrorString(code));
  }
  XML_ParserFree(b.parser);
  return b.failure.status == LAM_OK ? LAM_OK : lam_io_fail(error, b.failure.status, "%s", b.failure.message);
}

static void free_nodes(lam_xml_node *node) {
  while (node) {
    lam_xml_node *next = node->next;
    free_nodes(node->first);
    if (node->text)
      g_string_free(node->text, TRUE);
    g_free(node->attributes);
    g_free(node);
    node = next;
  }
}

void lam_xml_close(lam_xml *xml) {
  free_nodes(xml->root);
  g_clear_pointer(&xml->by_id, g_tree_destroy);
  g_clear_pointer(&xml->strings, g_string_chunk_free);
  *xml = (lam_xml){0};
}

const char *lam_xml_attribute(const lam_xml_node *node, const char *name) {
  for (const char *const *pair = node->attributes; *pair; pair += 2)
    if (strcmp(*pair, name) == 0)
      return pair[1];
  return NULL;
}

const lam_xml_node *lam_xml_find(const lam_xml *xml, const char *id, size_t size) {
  g_autofree char *key = g_strndup(id, size);
  return g_tree_lookup(xml->by_id, key);
}

const lam_xml_node *lam_xml_following(const lam_xml_node *node) {
  if (node->first)
    return node->first;
  while (node && !node->next)
    node = node->parent;
  return node ? node->next : NULL;
}

bool lam_xml_is(const lam_xml_node *node, const char *names) {
  size_t size = strlen(node->name);
  for (const char *at = size ? strstr(names, node->name) : NULL; at; at = strstr(at + 1, node->name))
    if (at[-1] == ' ' && at[size] == ' ')
      return true;
  return false;
}
