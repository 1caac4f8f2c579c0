"""What the page is sent, as JSON data. The page knows no rules: it draws this, and sends back commands from it."""
