// The functions with which DashboardPage reads a dashboard. Each reads in one step, because the charts are redrawn at any time.

function findChart(titlePrefix) {
    const chart = [...document.querySelectorAll('.chart-slice')]
        .find(slice => slice.checkVisibility() && slice.querySelector('.header-title')?.textContent.startsWith(titlePrefix));
    // Superset draws only the charts that are in view
    chart?.scrollIntoView({block: 'center'});
    return chart;
}

function listVisibleCells(row) {
    return [...row.cells].filter(cell => cell.checkVisibility());
}

function readCell(cell) {
    if (getComputedStyle(cell).fontSize !== '0px') {
        return cell.textContent;
    }
    const content = getComputedStyle(cell, '::after').content;
    return content === 'none' ? '' : JSON.parse(content);
}

function listRows(titlePrefix) {
    return [...findChart(titlePrefix)?.querySelectorAll('tbody tr') ?? []].filter(row => row.checkVisibility({visibilityProperty: true}));
}

function readTable(titlePrefix) {
    return listRows(titlePrefix).map(row => listVisibleCells(row).map(readCell));
}

function readHeader(titlePrefix) {
    return listVisibleCells(findChart(titlePrefix).querySelector('thead tr')).map(cell => cell.textContent);
}

// The number of each cell of a heat map, and the opacity of its background
function readShades(titlePrefix) {
    return listRows(titlePrefix)
        .flatMap(row => listVisibleCells(row).slice(2))
        .filter(cell => cell.title)
        .map(cell => [Number(cell.title), Number(getComputedStyle(cell).backgroundColor.match(/[\d.]+/g)[3] ?? 1)]);
}

// The metric names of the cells of one row that are in view, after scrolling to its end
function readScrolledRow(titlePrefix, rowIndex) {
    const row = listRows(titlePrefix)[rowIndex];
    const viewport = row.closest('table').parentElement;
    viewport.scrollLeft = viewport.scrollWidth;
    viewport.scrollTop = row.offsetTop;
    const cellsOnTop = listVisibleCells(row).filter(cell => {
        const box = cell.getBoundingClientRect();
        return document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === cell;
    });
    return cellsOnTop.map(cell => cell.getAttribute('aria-labelledby').replace('header-', ''));
}

// Moves the pointer across a chart, and returns the cells of each tooltip that has values, by its title
function readTooltips(titlePrefix) {
    const canvas = findChart(titlePrefix)?.querySelector('canvas');
    const tooltips = {};
    if (!canvas) {
        return tooltips;
    }
    const box = canvas.getBoundingClientRect();
    const observer = new MutationObserver(() => {});
    observer.observe(document.body, {childList: true, subtree: true});
    for (let x = 0; x < box.width; x++) {
        canvas.dispatchEvent(new MouseEvent('mousemove', {clientX: box.x + x, clientY: box.y + box.height / 2, bubbles: true}));
        const tooltip = observer.takeRecords().map(record => record.target).find(target => target.querySelector(':scope > div > table'));
        if (tooltip && tooltip.querySelector('table').textContent.trim() !== 'No data') {
            const rows = [...tooltip.querySelectorAll('tr')].map(row => [...row.cells].map(cell => cell.textContent.trim()).join(' '));
            tooltips[tooltip.querySelector('span').textContent] = rows.sort();
        }
    }
    canvas.dispatchEvent(new MouseEvent('mouseout', {bubbles: true}));
    observer.disconnect();
    return tooltips;
}

// The columns of the drill dialog, and its cells in reading order
function readDrillDialog() {
    const readTexts = selector => [...document.querySelectorAll(`[role="dialog"] ${selector}`)].map(cell => cell.textContent);
    return [readTexts('th'), readTexts('.virtual-table-cell')];
}

async function postRequest(path, body, headers) {
    const response = await fetch(path, {method: 'POST', body, headers: {'X-CSRFToken': document.getElementById('csrf_token').value, ...headers}});
    const text = await response.text();
    if (!response.ok) {
        throw new Error(`${path} returned ${response.status}: ${text}`);
    }
    return JSON.parse(text);
}

function importZip(base64) {
    const form = new FormData();
    form.append('formData', new Blob([Uint8Array.from(atob(base64), character => character.charCodeAt(0))]), 'dashboard.zip');
    form.append('overwrite', 'true');
    return postRequest('/api/v1/dashboard/import/', form, {Accept: 'application/json'});
}

async function countSqlLabRows(sql) {
    const databases = await (await fetch('/api/v1/database/')).json();
    const database = databases.result.find(candidate => candidate.database_name.startsWith('trino-retention'));
    const request = JSON.stringify({database_id: database.id, sql, queryLimit: 10000, runAsync: false});
    return (await postRequest('/api/v1/sqllab/execute/', request, {'Content-Type': 'application/json'})).data.length;
}
